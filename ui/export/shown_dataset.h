#pragma once

#include <string>
#include <vector>

#include "ui/export/file_writer.h"

namespace fieldscope::ui {

class Viewport;

/// The values behind the layer that a viewport's colour bar explains.
struct ShownDataset {
  std::string field;                    ///< its key
  std::vector<std::string> extensions;  ///< without the dot; none if nothing is shown
  FileWriter write;
};

/// Of the frame that the viewport's source has now.
ShownDataset datasetOf(Viewport& viewport);

}  // namespace fieldscope::ui
