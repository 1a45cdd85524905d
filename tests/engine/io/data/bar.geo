// A bar of 3 by 1 by 1: hexahedra, then wedges, then tetrahedra with pyramids against the wedges.
// The bar-*.msh files are Gmsh 5.0's output for it, from: gmsh bar.geo -3 -format msh22|msh41 [-bin] [-order 2]
SetFactory("OpenCASCADE");
Rectangle(1) = {0, 0, 0, 1, 1}; Rectangle(2) = {1, 0, 0, 1, 1};
Extrude{0, 0, 1}{Surface{1}; Layers{1}; Recombine;}
Extrude{0, 0, 1}{Surface{2}; Layers{1}; Recombine;}
Box(3) = {2, 0, 0, 1, 1, 1};
Coherence;
Transfinite Curve{:} = 2;
west() = Surface In BoundingBox{-1, -1, -1, 1.1, 2, 0.1};
Transfinite Surface{west()}; Recombine Surface{west()};
Physical Volume("bar", 1) = Volume{:};
Physical Volume(7) = Volume In BoundingBox{-1, -1, -1, 1.1, 2, 2};
Physical Surface(7) = Surface In BoundingBox{2.9, -1, -1, 3.1, 2, 2};
Physical Point("origin", 2) = Point In BoundingBox{-0.1, -0.1, -0.1, 0.1, 0.1, 0.1};
