#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/hydro/meshing/surface.h"
#include "engine/io/projection.h"

namespace fieldscope::hydro::meshing {
namespace {

/// In pixels beyond the outermost centres. It is a little over a half, so that tiles leave no crack between them.
constexpr double rim = 0.501;

/// In its coordinates the centres of pixels are whole numbers.
class RasterSurface final : public Surface {
 public:
  RasterSurface(Raster raster, std::string plane_crs)
      : raster_(std::move(raster)), grid_(raster_.grid), plane_crs_(std::move(plane_crs)) {
    const Point middle{grid_.columns / 2.0, grid_.rows / 2.0};
    std::array pixel{middle, middle + Point{1, 0}, middle + Point{0, 1}};
    to_plane(pixel);
    spacing_ = std::min(length(pixel[1] - pixel[0]), length(pixel[2] - pixel[0]));
  }

  void from_plane(std::span<Point> points) const override {
    transform_points(plane_crs_, grid_.crs, points);
    const bool in_degrees = is_in_degrees(grid_.crs);
    const double meridian = grid_.bounds().centre().x;
    for (Point& point : points) {
      if (in_degrees) point.x = longitude_near(meridian, point.x);
      point = grid_.to_pixel(point) - Point{0.5, 0.5};
    }
  }

  void to_plane(std::span<Point> points) const override {
    for (Point& point : points) point = grid_.centre(0, 0) + grid_.column_step * point.x + grid_.row_step * point.y;
    transform_points(grid_.crs, plane_crs_, points);
  }

  double height_at(Point point) const override {
    if (!Box{position(-1, -1), position(grid_.columns, grid_.rows)}.contains(point)) return NAN;
    const auto column = static_cast<int>(std::floor(point.x));
    const auto row = static_cast<int>(std::floor(point.y));
    const auto along = [&](int line) {
      return std::lerp(value(column, line), value(column + 1, line), point.x - column);
    };
    return std::lerp(along(row), along(row + 1), point.y - row);
  }

  void trace(LevelTracer& tracer) const override {
    std::vector<char> above(grid_.columns + 3);
    std::vector<char> here = whole_squares(-1);
    for (int row = -1; row < grid_.rows; ++row) {
      std::vector<char> below = whole_squares(row + 1);
      for (int column = -1; column < grid_.columns; ++column) {
        const int i = column + 2;
        if (here[i] == 0) continue;
        const std::array square{corner(column, row), corner(column + 1, row), corner(column + 1, row + 1),
                                corner(column, row + 1)};
        tracer.add({square[0], square[1], square[2]}, {above[i] == 0, here[i + 1] == 0, false});
        tracer.add({square[0], square[2], square[3]}, {false, below[i] == 0, here[i - 1] == 0});
      }
      above = std::exchange(here, std::move(below));
    }
  }

  double spacing() const override { return spacing_; }

 private:
  double value(int column, int row) const {
    return raster_.values[static_cast<std::size_t>(std::clamp(row, 0, grid_.rows - 1)) * grid_.columns +
                          std::clamp(column, 0, grid_.columns - 1)];
  }

  Point position(int column, int row) const {
    return {std::clamp<double>(column, -rim, grid_.columns - 1 + rim),
            std::clamp<double>(row, -rim, grid_.rows - 1 + rim)};
  }

  LevelTracer::Corner corner(int column, int row) const {
    return {(row + 1) * (grid_.columns + std::int64_t{2}) + column + 1, position(column, row), value(column, row)};
  }

  /// Whether each square from column -2 on, between this row and the next, has all four values.
  std::vector<char> whole_squares(int row) const {
    std::vector<char> whole(grid_.columns + 3);
    for (int column = -1; row < grid_.rows && column < grid_.columns; ++column) {
      whole[column + 2] = static_cast<char>(!std::isnan(value(column, row) + value(column + 1, row) +
                                                        value(column, row + 1) + value(column + 1, row + 1)));
    }
    return whole;
  }

  Raster raster_;
  const Grid& grid_;
  std::string plane_crs_;
  double spacing_;
};

}  // namespace

std::unique_ptr<Surface> raster_surface(Raster raster, const std::string& plane_crs) {
  return std::make_unique<RasterSurface>(std::move(raster), plane_crs);
}

}  // namespace fieldscope::hydro::meshing
