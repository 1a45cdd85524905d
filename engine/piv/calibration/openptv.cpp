#include "engine/piv/calibration/openptv.h"

#include <Eigen/Geometry>
#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/io/files.h"
#include "engine/io/text_scanner.h"

namespace fieldscope::piv {
namespace {

namespace fs = std::filesystem;

std::vector<double> numbers_in(TextScanner& scanner, std::size_t count) {
  std::vector<double> numbers;
  while (scanner.next_line()) {
    while (!scanner.rest_of_line().empty()) numbers.push_back(scanner.number("a number"));
  }
  if (numbers.size() != count)
    scanner.fail(fmt::format("there are {} numbers where OpenPTV writes {}", numbers.size(), count));
  return numbers;
}

std::vector<double> numbers_in(const fs::path& file, std::size_t count) {
  const std::string text = read_text(file);
  TextScanner scanner(file, text);
  return numbers_in(scanner, count);
}

struct Parameters {
  ImageSize size;
  Point pixel_size;
  std::array<double, 3> indices;
  double thickness;
};

Parameters read_parameters(const fs::path& file) {
  const std::string text = read_text(file);
  TextScanner scanner(file, text);
  scanner.expect_line("the number of cameras");
  for (std::size_t names = 2 * scanner.count("the number of cameras"); names > 0; --names)
    scanner.expect_line("the name of an image");
  const std::vector<double> n = numbers_in(scanner, 12);
  if (std::max(std::abs(n[3]), std::abs(n[4])) > 1e6) scanner.fail("the size of the images is out of range");
  if (n[7] != 0) scanner.fail("interlaced fields are not read");
  if (std::min({n[5], n[6], n[8], n[9], n[10]}) <= 0)
    scanner.fail("pixel sizes and refractive indices must be above 0");
  return {{static_cast<int>(n[3]), static_cast<int>(n[4])}, {n[5], n[6]}, {n[8], n[9], n[10]}, n[11]};
}

}  // namespace

Camera read_openptv(const fs::path& orientation, fs::path parameters, ImageSize size) {
  if (parameters.empty()) parameters = orientation.parent_path().parent_path() / "parameters/ptv.par";
  const Parameters setup = blaming("calibration.openptv", [&] { return read_parameters(parameters); });
  if (setup.size != size) {
    throw InputError(fmt::format("{} is for images of {} by {} pixels, and these have {} by {}", parameters.string(),
                                 setup.size.columns, setup.size.rows, size.columns, size.rows));
  }
  const std::vector<double> ori = numbers_in(orientation, 21);
  const std::vector<double> lens = numbers_in(fs::path(orientation).replace_extension(".addpar"), 7);

  // OpenPTV too takes the angles, and not the matrix that follows them.
  using Eigen::AngleAxisd, Eigen::Vector3d;
  const Eigen::Matrix3d rotation = (AngleAxisd(ori[3], Vector3d::UnitX()) * AngleAxisd(ori[4], Vector3d::UnitY()) *
                                    AngleAxisd(ori[5], Vector3d::UnitZ()))
                                       .matrix();
  Eigen::Matrix3d interior;
  interior << -ori[17], 0, ori[15], 0, -ori[17], ori[16], 0, 0, 1;
  Camera camera;
  Eigen::Map<Eigen::Matrix<double, 3, 4, Eigen::RowMajor>> matrix(camera.matrix.data());
  matrix.leftCols<3>() = interior * rotation.transpose();
  matrix.col(3) = -matrix.leftCols<3>() * Vector3d(ori[0], ori[1], ori[2]);

  camera.lens = {{(size.columns - 1) / 2.0, (size.rows - 1) / 2.0},
                 {1 / setup.pixel_size.x, -1 / setup.pixel_size.y},
                 {lens[0], lens[1], lens[2]},
                 {lens[3], lens[4]},
                 lens[5],
                 lens[6]};
  if (setup.indices[0] != setup.indices[1] || setup.indices[0] != setup.indices[2]) {
    camera.wall = {{ori[0], ori[1], ori[2]}, {ori[18], ori[19], ori[20]}, setup.thickness, setup.indices};
    if (camera.wall->to_wet_face == Point3{}) throw InputError(orientation.string() + " has a glass vector of zero");
  }
  return camera;
}

}  // namespace fieldscope::piv
