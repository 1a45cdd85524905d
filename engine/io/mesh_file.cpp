#include "engine/io/mesh_file.h"

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/files.h"
#include "engine/io/mesh_formats/readers.h"
#include "engine/io/mesh_formats/writers.h"

namespace fieldscope {
namespace {

template <Mesh (&read)(const std::filesystem::path&)>
Mesh approved_afterwards(const std::filesystem::path& file, const SizeCheck& approve) {
  Mesh mesh = read(file);
  approve(mesh.cells.size());
  return mesh;
}

}  // namespace

const std::vector<MeshFormat>& mesh_formats() {
  static const std::vector<MeshFormat> formats{
      {"Selafin", {"slf", "ser", "srf", "sel"}, false, read_selafin},
      {"ADCIRC", {"14", "grd"}, true, read_adcirc, adcirc_text},
      {"SCHISM", {"gr3", "ll"}, true, read_adcirc, schism_text},
      {"SMS", {"2dm"}, false, approved_afterwards<read_2dm>, sms_text},
      {"Gmsh", {"msh"}, false, approved_afterwards<read_gmsh>, gmsh_text},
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

std::vector<std::string> writable_mesh_extensions() {
  std::vector<std::string> extensions;
  for (const MeshFormat& format : mesh_formats()) {
    if (format.text != nullptr) extensions.push_back(format.extensions.front());
  }
  return extensions;
}

void write_mesh(const std::filesystem::path& file, const Mesh& mesh) {
  const MeshFormat* format = mesh_format_of(file);
  if (format == nullptr || format->text == nullptr)
    throw InputError(file.string() + " must end in one of ." + joined(writable_mesh_extensions(), ", ."));
  write_file(file, format->text(mesh));
}

}  // namespace fieldscope
