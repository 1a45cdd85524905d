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
  bool cyclic = false;      ///< its ends meet, and it repeats beyond its range

  /// `fraction` runs from 0 to 1.
  QColor at(double fraction) const;
  /// One row of 256 colours, as bytes in the order red, green, blue, alpha.
  QImage strip() const;
};

/// Those that a user may choose.
std::span<const ColourMap> colourMaps();
const ColourMap& colourMapFor(Palette palette);
/// Whether the colours are codes, which no other map can stand in for.
inline bool hasFixedColours(Palette palette) { return palette == Palette::labels || palette == Palette::signs; }

}  // namespace fieldscope::ui
