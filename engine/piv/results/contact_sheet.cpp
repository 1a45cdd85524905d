#include "engine/piv/results/contact_sheet.h"

#include <algorithm>
#include <utility>

namespace fieldscope::piv {

template <class Content>
Content& ContactSheet::layer_named(const std::string& name) {
  const auto found = std::ranges::find(scene_.layers, name, &Layer::name);
  return std::get<Content>(
      (found != scene_.layers.end() ? *found : scene_.layers.emplace_back(name, Content{})).content);
}

ContactSheet::ContactSheet(const std::vector<ImageSize>& sizes, std::optional<std::size_t> only_camera)
    : sizes_(sizes), corners_(sizes.size()) {
  const int columns = std::ranges::max(sizes, {}, &ImageSize::columns).columns * 51 / 50;
  const int rows = std::ranges::max(sizes, {}, &ImageSize::rows).rows * 51 / 50;
  const int across = sizes.size() > 4 ? 3 : 2;
  for (int slot = 0, camera = 0; camera < std::ssize(sizes); ++camera) {
    if (only_camera && std::cmp_not_equal(camera, *only_camera)) continue;
    const int left = slot % across * columns;
    const int top = slot++ / across * rows;
    corners_[camera] = {1.0 * left, 1.0 * top};
    size_ = {std::max(size_.columns, left + sizes[camera].columns), std::max(size_.rows, top + sizes[camera].rows)};
  }
  const Grid grid{size_.columns, size_.rows, {-0.5, -0.5}};
  scene_ = {{{"Images", RasterLayer{grid}}}, grid.bounds(), "px", -1, only_camera.has_value()};
}

Point3 ContactSheet::on_sheet(std::size_t camera, Point pixel) const {
  const Point place = corners_[camera].value_or(Point{}) + pixel;
  return {place.x, place.y};
}

void ContactSheet::add_image(const std::string& label, const std::string& unit, std::size_t camera,
                             const Image& image) {
  const auto [field, is_new] = fields_.try_emplace(label, size_.area(), std::numeric_limits<float>::quiet_NaN());
  if (is_new) layer_named<RasterLayer>("Images").fields.push_back({label, label, unit, "", Palette::grey});
  const Index3 corner = on_sheet(camera, {}).as<int>();
  for (int row = 0; corners_[camera] && row < std::min(image.rows, sizes_[camera].rows); ++row)
    std::copy_n(&image.values[image.index(0, row)], std::min(image.columns, sizes_[camera].columns),
                &field->second[size_.index(corner.x, corner.y + row)]);
}

void ContactSheet::add_label(std::size_t camera, const std::string& text) {
  if (!corners_[camera]) return;
  auto& names = layer_named<MarkerLayer>("Names");
  names.positions.push_back(on_sheet(camera, {sizes_[camera].columns / 2.0, sizes_[camera].rows - 1.0}));
  names.labels.push_back(text);
}

void ContactSheet::add_path(const std::string& layer, std::size_t camera, const std::vector<Point>& points) {
  const Box image{{-1, -1}, {1.0 * sizes_[camera].columns, 1.0 * sizes_[camera].rows}};
  constexpr int pieces = 16;
  for (std::size_t i = 1; corners_[camera] && i < points.size(); ++i) {
    const Point piece = (points[i] - points[i - 1]) * (1.0 / pieces);
    for (int k = 0; k < pieces; ++k) {
      const Point from = points[i - 1] + piece * k;
      if (!image.contains(from) || !image.contains(from + piece)) continue;
      for (const Point end : {from, from + piece})
        layer_named<LineLayer>(layer).segments.push_back(on_sheet(camera, end));
    }
  }
}

void ContactSheet::add_marks(std::size_t camera, std::span<const Mark> marks, const Camera& model,
                             double magnification) {
  if (!corners_[camera]) return;
  auto& layer = layer_named<MarkerLayer>("Marks");
  for (const Mark& mark : marks) {
    const Point offset = (model(mark.place) - mark.pixel) * magnification;
    layer.positions.push_back(on_sheet(camera, mark.pixel));
    layer.offsets.push_back({offset.x, offset.y});
  }
}

std::shared_ptr<FrameSource> ContactSheet::source(Device device, const std::string& caption) const {
  return fields_.empty() ? nullptr : still_source(device, scene_, fields_, caption);
}

}  // namespace fieldscope::piv
