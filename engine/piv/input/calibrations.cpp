#include "engine/piv/input/calibrations.h"

#include <regex>

#include <fmt/format.h>

#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/piv/calibration/camera_file.h"
#include "engine/piv/calibration/openptv.h"
#include "engine/piv/calibration/plate.h"
#include "engine/piv/input/image_series.h"

namespace fieldscope::piv {
namespace {

namespace fs = std::filesystem;

/// A hyphen after a letter or a digit may be a minus or not, unless that letter is a lone Z. In "2_5mm" the 2 may be a
/// camera's number or part of the Z, unless all names have it.
double z_from_name(const Files& files, std::size_t number, const std::string& unit) {
  static const std::regex form(R"((^|[_ =]|(^|[^a-z])z)([-+]?\d+(\.\d+)?) ?mm)");
  static const std::regex ends_in_digit(R"(.*\d_)");
  const std::string name = lower_case(files[number].filename().string());
  std::smatch match;
  const bool found = std::regex_search(name, match, form) && !std::regex_search(name, std::regex("minus|neg"));
  const std::string before = found ? name.substr(0, match.position(3)) : "";
  const auto begins_alike = [&](const fs::path& other) {
    return lower_case(other.filename().string()).starts_with(before);
  };
  if (!found || (std::regex_match(before, ends_in_digit) && !std::ranges::all_of(files, begins_alike)))
    throw InputError(
        fmt::format("the name {} does not give a Z as -6mm.tif or cam1_z-2.5mm.tif would; list the positions",
                    files[number].filename().string()),
        "calibration.z");
  return parse_number(match.str(3)).value_or(0) * unit_size("mm", unit).value_or(1);
}

PlateView view_of(const Settings& settings, std::size_t camera, std::size_t number) {
  constexpr std::array directions{Point{1, 0}, Point{-1, 0}, Point{0, -1}, Point{0, 1}};
  const CameraSettings& own = settings.cameras[camera];
  const CalibrationSettings& plate = settings.calibration;
  const std::size_t count = own.calibration.size();
  if (!plate.spacing) throw InputError("is needed for pictures of a plate", "calibration.spacing");
  if (!plate.z.empty() && plate.z.size() != count)
    throw InputError(fmt::format("there are {} positions for {} pictures of {}", plate.z.size(), count,
                                 camera_name(settings, camera)),
                     "calibration.z");
  if (!own.origins.empty() && own.origins.size() != 2 * count)
    throw InputError(fmt::format("{} pictures need {} numbers", count, 2 * count), camera_key(camera, "origins"));
  PlateView view{*plate.spacing, 0, plate.second_level, directions.at(static_cast<int>(own.x_points)),
                 directions.at(static_cast<int>(own.y_points))};
  if (dot(view.x_direction, view.y_direction) != 0)
    throw InputError("X and Y must be at right angles", camera_key(camera, "y_points"));
  if (!plate.z.empty()) view.z = plate.z[number];
  if (plate.z.empty() && count > 1) view.z = z_from_name(own.calibration, number, plate.unit_name());
  if (!own.origins.empty()) view.origin = {own.origins[2 * number], own.origins[2 * number + 1]};
  return view;
}

Calibration::Source marks_on_plate(const Settings& settings, std::size_t camera, std::size_t number,
                                   const Image& picture, ImageSize size) {
  const fs::path& file = settings.cameras[camera].calibration[number];
  if (picture.size() != size)
    throw InputError(fmt::format("{} has {} by {} pixels, and the particle images {} by {}", file.string(),
                                 picture.columns, picture.rows, size.columns, size.rows));
  const PlateView view = view_of(settings, camera, number);
  try {
    return {file.filename().string(), find_marks(picture, view)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

/// A whole camera, or marks.
std::variant<Camera, Calibration::Source> read_source(const Settings& settings, std::size_t camera, std::size_t number,
                                                      ImageSize size) {
  const fs::path& file = settings.cameras[camera].calibration[number];
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".ori") return read_openptv(file, settings.calibration.openptv, size);
  if (extension == ".json") return read_camera(file, {size, settings.calibration.unit_name()});
  if (const std::optional<Image> picture = plate_picture(settings, camera, number))
    return marks_on_plate(settings, camera, number, *picture, size);
  const auto table = read_calibration_table(file, settings.calibration.first_pixel, settings.calibration.unit_name());
  if (const auto* matrix = std::get_if<Camera>(&table)) return *matrix;
  return Calibration::Source{file.filename().string(), std::get<std::vector<Mark>>(table)};
}

void report(const Calibration& calibration, const std::string& name, Log& log) {
  std::vector<std::string> parts;
  double worst = 0;
  for (const Calibration::Source& source : calibration.sources) {
    const auto [misfit, strays] = misfit_of(calibration.camera, source.marks);
    parts.push_back(fmt::format("{:.2g} ({}, {} marks{})", misfit, source.name, source.marks.size(),
                                strays == 0 ? "" : fmt::format(", {} stray", strays)));
    if (!(misfit < 10))
      throw InputError(
          fmt::format("the fit misses the marks of {} by {:.3g} pixels; check their origin, their Z and the axes",
                      source.name, misfit));
    worst = std::max(worst, misfit);
  }
  log.note(fmt::format("Misfit of {} in pixels: {}.", name, joined(parts)));
  if (worst > 0.4)
    log.warn(fmt::format("MART needs about 0.4 pixels or better, which {} misses. Try the other model, and refinement.",
                         name));
}

}  // namespace

std::vector<Mark> Calibration::marks() const {
  std::vector<Mark> all;
  for (const Source& source : sources) all.insert(all.end(), source.marks.begin(), source.marks.end());
  return all;
}

Calibration calibrate(const Settings& settings, std::size_t camera, ImageSize size, Log& log) {
  return blaming(camera_key(camera, "calibration"), [&]() -> Calibration {
    std::vector<std::variant<Camera, Calibration::Source>> read(settings.cameras[camera].calibration.size());
    parallel_for(read.size(), [&](std::size_t i) { read[i] = read_source(settings, camera, i, size); }, 1);
    Calibration calibration;
    for (const auto& source : read) {
      if (const auto* whole = std::get_if<Camera>(&source)) {
        if (read.size() > 1) throw InputError("a file that holds a whole camera must be the only one");
        return {*whole};
      }
      calibration.sources.push_back(std::get<Calibration::Source>(source));
    }
    calibration.camera = fit_camera(settings.calibration.model, calibration.marks(), size);
    report(calibration, camera_name(settings, camera), log);
    return calibration;
  });
}

std::optional<Image> plate_picture(const Settings& settings, std::size_t camera, std::size_t number) {
  if (camera >= settings.cameras.size() || number >= settings.cameras[camera].calibration.size()) return {};
  const fs::path& file = settings.cameras[camera].calibration[number];
  if (!is_image_file(file)) return {};
  const std::vector<int> pages =
      share_of_pages(settings.cameras, camera, &CameraSettings::calibration, describe_image_file(file).pages);
  return std::move(read_images(file, std::span(pages).first(1)).front());
}

std::string camera_name(const Settings& settings, std::size_t camera) {
  return camera < settings.cameras.size() && !settings.cameras[camera].name.empty()
             ? settings.cameras[camera].name
             : fmt::format("camera {}", camera + 1);
}

}  // namespace fieldscope::piv
