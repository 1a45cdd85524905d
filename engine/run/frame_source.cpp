#include "engine/run/frame_source.h"

#include <utility>

namespace fieldscope {
namespace {

class StillSource final : public FrameSource {
 public:
  StillSource(Device device, Scene scene, Frame frame, std::vector<Plot> plots)
      : device_(device),
        scene_(std::make_shared<const Scene>(std::move(scene))),
        frame_(std::make_shared<const Frame>(std::move(frame))),
        plots_(std::move(plots)) {}

  Device device() const override { return device_; }
  std::shared_ptr<const Scene> scene() const override { return scene_; }
  std::shared_ptr<const Frame> latest_frame() override { return frame_; }
  std::vector<Plot> plots() const override { return plots_; }

 private:
  Device device_;
  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Frame> frame_;
  std::vector<Plot> plots_;
};

}  // namespace

std::shared_ptr<FrameSource> still_source(Device device, Scene scene, Frame frame, std::vector<Plot> plots) {
  for (const auto& [key, buffer] : frame.fields) {
    if (buffer) buffer->executor().synchronize();
  }
  frame.serial = 1;
  return std::make_shared<StillSource>(device, std::move(scene), std::move(frame), std::move(plots));
}

std::shared_ptr<FrameSource> still_source(Device device, Scene scene, const HostFields& fields, std::string caption,
                                          std::vector<Plot> plots) {
  Frame frame = upload_frame(Executor(device), fields);
  frame.caption = std::move(caption);
  return still_source(device, std::move(scene), std::move(frame), std::move(plots));
}

}  // namespace fieldscope
