# Gmsh is under the GPL. It is run as a program, and is kept apart from the libraries that Fieldscope links.
channels: [conda-forge]
dependencies:
  - gmsh=4.15
  - occt=*=novtk* # a third of the size
