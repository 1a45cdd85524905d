#include "ui/export/shown_dataset.h"

#include <algorithm>

#include "engine/run/dataset.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

ShownDataset datasetOf(Viewport& viewport) {
  const Picture& picture = viewport.picture();
  const PictureLayer* shown = picture.subject();
  const std::shared_ptr<FrameSource>& source = viewport.source();
  const auto frame = shown && source && source->scene() == picture.scene ? source->latest_frame() : nullptr;
  if (!frame) return {};
  const Layer& layer = *std::ranges::find(picture.scene->layers, shown->name, &Layer::name);
  const auto write = [frame, &layer, scene = picture.scene, key = shown->field.key, stratum = shown->stratum,
                      device = source->device()](const std::filesystem::path& file) {
    export_dataset(file, {*scene, *frame, layer, key, stratum}, device);
  };
  return {shown->field.key, dataset_extensions(layer), write};
}

}  // namespace fieldscope::ui
