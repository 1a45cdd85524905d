#include "engine/piv/builtin/laboratory.h"

#include <fmt/format.h>

#include "engine/base/parallel.h"

namespace fieldscope::piv {

Image photograph_plate(const SyntheticRecording& experiment, std::size_t camera, double spacing, double z,
                       double second_level) {
  const Index3 last = (experiment.volume.max * (1 / spacing)).as<int>();
  std::vector<SyntheticRecording::Particle> dots;
  for (int j = -last.y; j <= last.y; ++j) {
    for (int i = -last.x; i <= last.x; ++i) {
      if (i != 0 || j != 0) dots.push_back({{i * spacing, j * spacing, z}, 10});
      if (second_level != 0 && i < last.x && j < last.y)
        dots.push_back({{(i + 0.5) * spacing, (j + 0.5) * spacing, z + second_level}, 10});
    }
  }
  const Camera& lens = experiment.cameras[camera];
  Image image = experiment.photograph(camera, lens, dots, 2, 0);
  const Image origin =
      experiment.photograph(camera, lens, std::array{SyntheticRecording::Particle{{0, 0, z}, 10}}, 3.2, 1);
  std::ranges::transform(image.values, origin.values, image.values.begin(), std::plus<>{});
  return image;
}

std::string write_laboratory(const SyntheticRecording& experiment, const std::filesystem::path& folder) {
  constexpr double spacing = 2;
  const Box3& volume = experiment.volume;
  const auto write_pair = [&](std::size_t pair) {
    const Exposures<Image> images = experiment.read(pair);
    for (std::size_t i = 0; i < 2 * experiment.cameras.size(); ++i)
      write_image(folder / fmt::format("cam{}_{:04}{}.tif", i / 2 + 1, pair + 1, "ab"[i % 2]), images.at(i % 2)[i / 2]);
  };
  parallel_for(experiment.pairs, write_pair, 1);
  std::string lines;
  for (std::size_t camera = 0; camera < experiment.cameras.size(); ++camera) {
    for (const double z : {-std::ceil(volume.max.z), 0.0, std::ceil(volume.max.z)})
      write_image(folder / fmt::format("plate{}_z{}mm.tif", camera + 1, z),
                  photograph_plate(experiment, camera, spacing, z));
    lines += fmt::format("\n[[cameras]]\nimages = \"cam{0}_*.tif\"\ncalibration = \"plate{0}_*.tif\"\n", camera + 1);
  }
  return lines +
         fmt::format("\n[calibration]\nspacing = {}\n\n[volume]\nmin = [{:g}, {:g}, {:g}]\nmax = [{:g}, {:g}, {:g}]\n",
                     spacing, volume.min.x, volume.min.y, volume.min.z, volume.max.x, volume.max.y, volume.max.z);
}

}  // namespace fieldscope::piv
