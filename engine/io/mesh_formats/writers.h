#pragma once

#include <string>

#include "engine/io/mesh.h"

// These take a tidy mesh whose boundaries are outer edges, with the cells on their left. Heights are elevations.
namespace fieldscope {

std::string adcirc_text(const Mesh& mesh);
std::string schism_text(const Mesh& mesh);
std::string sms_text(const Mesh& mesh);
/// Version 2.2, which most programs read.
std::string gmsh_text(const Mesh& mesh);

}  // namespace fieldscope
