#include "engine/io/mesh_file.h"

#include "engine/base/text.h"
#include "engine/io/mesh_formats/readers.h"

namespace fieldscope {

const std::vector<MeshFormat>& mesh_formats() {
  static const std::vector<MeshFormat> formats{
      {"Selafin", {"slf", "ser", "srf", "sel"}, false, read_selafin},
      {"ADCIRC", {"14", "grd"}, true, read_adcirc},
      {"SCHISM", {"gr3", "ll"}, true, read_adcirc},
      {"SMS", {"2dm"}, false, read_2dm},
      {"Gmsh", {"msh"}, false, read_gmsh},
  };
  return formats;
}

const MeshFormat* mesh_format_of(const std::filesystem::path& file) {
  const std::string name = lower_case(file.filename().string());
  for (const MeshFormat& format : mesh_formats()) {
    for (const std::string& extension : format.extensions) {
      if (name.ends_with("." + extension)) return &format;
    }
  }
  return nullptr;
}

}  // namespace fieldscope
