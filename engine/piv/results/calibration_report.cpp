#include "engine/piv/results/calibration_report.h"

#include <fmt/format.h>

#include "engine/io/csv.h"
#include "engine/io/files.h"
#include "engine/piv/calibration/camera_file.h"

namespace fieldscope::piv {

void write_calibration(std::span<const Camera> cameras, std::span<const Calibration> calibrations,
                       std::span<const ImageSize> sizes, const std::string& length_unit, ResultFolder& results) {
  std::vector<std::string> names;
  for (std::size_t c = 1; c <= cameras.size(); ++c) names.push_back(fmt::format("calibration/camera{}.json", c));
  results.claim_all(names);
  std::string table;
  for (std::size_t c = 0; c < cameras.size(); ++c) {
    write_camera(results.claim(names[c]), cameras[c], {sizes[c], length_unit});
    for (const Calibration::Source& source : calibrations[c].sources) {
      for (const auto& [place, pixel] : source.marks) {
        const Point misfit = pixel - calibrations[c].camera(place);
        table += fmt::format("{},{},{:.8g},{:.8g},{:.8g},{:.4f},{:.4f},{:.4f},{:.4f}\n", c + 1, csv_text(source.name),
                             place.x, place.y, place.z, pixel.x, pixel.y, misfit.x, misfit.y);
      }
    }
  }
  if (!table.empty())
    write_file(results.claim("calibration/marks.csv"),
               "camera,file,x,y,z,column,row,column misfit,row misfit\n" + table);
}

}  // namespace fieldscope::piv
