#pragma once

#include "engine/piv/calibration/camera.h"
#include "engine/piv/input/recording.h"
#include "engine/run/frame_source.h"

namespace fieldscope::piv {

/// The images of all cameras side by side, or of one in its own pixels, with things drawn over them.
class ContactSheet {
 public:
  ContactSheet(const std::vector<ImageSize>& sizes, std::optional<std::size_t> only_camera);

  /// The first field is the one that shows.
  void add_image(const std::string& label, const std::string& unit, std::size_t camera, const Image& image);
  void add_label(std::size_t camera, const std::string& text);
  /// Draws the part of a path that lies in the image.
  void add_path(const std::string& layer, std::size_t camera, const std::vector<Point>& points);
  /// Each with a line to where the camera puts it, this many times as far.
  void add_marks(std::size_t camera, std::span<const Mark> marks, const Camera& model, double magnification);

  std::shared_ptr<FrameSource> source(Device device, const std::string& caption) const;

 private:
  template <class Content>
  Content& layer_named(const std::string& name);
  Point3 on_sheet(std::size_t camera, Point pixel) const;

  std::vector<ImageSize> sizes_;
  std::vector<std::optional<Point>> corners_;  ///< of the cameras that show
  ImageSize size_;
  Scene scene_;
  HostFields fields_;
};

}  // namespace fieldscope::piv
