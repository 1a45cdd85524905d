#include "engine/fracture/results/vtk_series.h"

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/io/vtk_points.h"

namespace fieldscope::fracture {
namespace {

/// Components that the frame lacks, as a plane body does some, are zero.
NodeArray interleaved(const HostFields& fields, std::size_t count, std::string name,
                      std::span<const char* const> components) {
  NodeArray array{name, {components.begin(), components.end()}, std::vector<float>(count * components.size())};
  for (std::size_t k = 0; k < components.size(); ++k) {
    const auto found = fields.find(fmt::format("{}_{}", name, components[k]));
    if (found != fields.end())
      parallel_for(count, [&](std::size_t i) { array.values[i * components.size() + k] = found->second[i]; });
  }
  return array;
}

void write_frame(const std::filesystem::path& file, HostFields& fields, const Particles& particles) {
  const std::size_t count = particles.places.size();
  std::vector<NodeArray> arrays;
  arrays.push_back(interleaved(fields, count, "displacement", axis_names));
  arrays.push_back(interleaved(fields, count, "stress", stress_names));
  for (const char* name : {"damage", "von_mises", "principal_stress", "speed", "life_used", "material"}) {
    if (fields.contains(name)) arrays.push_back({name, {name}, std::move(fields[name])});
  }
  if (!particles.elements.empty()) {
    for (float& number : arrays
                             .emplace_back("element", std::vector<std::string>{"element"},
                                           std::vector<float>(particles.elements.begin(), particles.elements.end()))
                             .values)
      ++number;
  }
  write_vtk_points(file, interleaved(fields, count, "position", axis_names).values, arrays);
}

}  // namespace

void VtkSeries::add(const Executor& exec, const Frame& frame, ResultFolder& results) {
  std::vector<TimedFile> members;
  const auto list = [&](double time) { members.push_back({time, fmt::format("vtk/frame_{:05}.vtp", members.size())}); };
  std::ranges::for_each(results.frame_times(), list);
  list(frame.time);
  HostFields fields;
  for (const auto& [key, buffer] : frame.fields) fields[key] = buffer->download(exec, buffer->size());
  writer_.add([this, file = results.claim(members.back().name), index = results.claim("series.pvd"), members,
               fields = std::move(fields)]() mutable {
    write_frame(file, fields, particles_);
    write_vtk_series(index, members);
  });
}

}  // namespace fieldscope::fracture
