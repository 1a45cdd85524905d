#pragma once

#include <QImage>
#include <QString>
#include <span>
#include <vector>

#include "engine/run/scene.h"

namespace fieldscope::ui {

struct ColourMap {
  QString name;
  std::vector<QRgb> stops;  ///< evenly spaced
  bool diverging = false;   ///< its middle stands for zero

  /// `fraction` runs from 0 to 1.
  QColor at(double fraction) const;
  /// One row of 256 colours, as bytes in the order red, green, blue, alpha.
  QImage strip() const;
};

std::span<const ColourMap> colourMaps();
const ColourMap& colourMapFor(Palette palette);

}  // namespace fieldscope::ui
