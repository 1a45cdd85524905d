#pragma once

#include <QColor>

namespace fieldscope::ui {

inline constexpr QColor viewBackground(0x1b, 0x22, 0x2c);
inline constexpr QColor viewInk(0xf2, 0xf5, 0xf8);
inline constexpr QColor viewShade(0x12, 0x17, 0x1f, 205);

/// The colours of what surrounds and explains the data. Marks on the data are light with a dark edge in any theme.
struct ViewTheme {
  QColor background;
  QColor ink;
  QColor plate;    ///< under writing
  QColor outline;  ///< of axes
  QColor walls;    ///< a box's far walls are a little lighter than this
};

inline constexpr ViewTheme darkTheme{viewBackground, viewInk, viewShade, {0x8d, 0x9a, 0xab}, viewBackground};
inline constexpr ViewTheme printTheme{
    {0xff, 0xff, 0xff}, {0x11, 0x11, 0x11}, {0xff, 0xff, 0xff, 225}, {0x55, 0x55, 0x55}, {0xb8, 0xb8, 0xb8}};

}  // namespace fieldscope::ui
