#include "ui/viewport/colour_map.h"

#include <QColor>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace fieldscope::ui {
namespace {

constexpr int stripColours = 256;
constexpr double fullTurn = 2 * std::numbers::pi;

/// From Ottosson's Oklab, in which equal distances look about equal.
QRgb fromOklab(double lightness, double a, double b) {
  const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  const auto encoded = [](double light) {
    light = std::clamp(light, 0.0, 1.0);
    return qRound(255 * (light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055));
  };
  return qRgb(encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
              encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
              encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s));
}

/// A circle in Oklab, so that every step is as large as the next. It is tilted from dark blue up to light yellow,
/// since the eye finds fine fringes by their lightness.
std::vector<QRgb> colourCircle() {
  constexpr double radius = 0.14;  // about the largest that sRGB holds
  constexpr double tilt = 0.9;
  std::vector<QRgb> stops;
  for (int i = 0; i < stripColours; ++i) {
    const double angle = fullTurn * i / (stripColours - 1);
    const double up = -radius * std::cos(angle);
    stops.push_back(fromOklab(0.68 + up * std::sin(tilt), 0.02 - radius * std::sin(angle), 0.02 + up * std::cos(tilt)));
  }
  return stops;
}

/// Once round the hues, with lightness and chroma that change from one colour to the next.
std::vector<QRgb> patchwork() {
  std::vector<QRgb> stops;
  for (int i = 0; i < stripColours; ++i) {
    const double hue = fullTurn * i / stripColours;
    const double chroma = 0.085 + 0.04 * (i % 2);
    stops.push_back(fromOklab(0.6 + 0.06 * (3 * i % 5), chroma * std::cos(hue), chroma * std::sin(hue)));
  }
  return stops;
}

// Viridis, Inferno and Cividis are Matplotlib's perceptually uniform maps (CC0), at 17 of their 256 colours.
const ColourMap viridis{"Viridis",
                        {0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d, 0x2c728e, 0x26828e, 0x21918c,
                         0x1fa088, 0x28ae80, 0x3fbc73, 0x5ec962, 0x84d44b, 0xaddc30, 0xd8e219, 0xfde725}};
const ColourMap inferno{"Inferno",
                        {0x000004, 0x0b0724, 0x210c4a, 0x3d0965, 0x57106e, 0x71196e, 0x8a226a, 0xa32c61, 0xbc3754,
                         0xd24644, 0xe45a31, 0xf1731d, 0xf98e09, 0xfcac11, 0xf9cb35, 0xf2ea69, 0xfcffa4}};
const ColourMap cividis{"Cividis",
                        {0x00224e, 0x002e6a, 0x1a386f, 0x32436d, 0x434e6c, 0x535a6d, 0x61656f, 0x6f7073, 0x7d7c78,
                         0x8c8878, 0x9b9476, 0xaba072, 0xbcae6c, 0xcdbb63, 0xdec958, 0xf0d846, 0xfee838}};
const ColourMap water{"Water", {0x9fe8f2, 0x5cc8ea, 0x2fa4dd, 0x1f7fcb, 0x1d5cb0, 0x1c3e8f, 0x17266a}};
const ColourMap terrain{"Terrain", {0x58744f, 0x76895a, 0x989c6a, 0xb3a87c, 0xc0ac8e, 0xcabaa6, 0xdad3c8}};
const ColourMap blueRed{
    "Blue–red", {0x173a80, 0x2166b5, 0x4f9bd3, 0xa0cde8, 0xeef1f2, 0xf7bf9e, 0xe6805a, 0xc43f35, 0x84142a}, true};
const ColourMap ember{"Ember", {0xb3122b, 0xe8451c, 0xff8c1a, 0xffcf5c, 0xfff6cf}};
const ColourMap ice{"Ice", {0x7a5cff, 0x6f9bff, 0x7fd6ff, 0xc8f4ff, 0xffffff}};
const ColourMap grey{"Grey", {0x202020, 0xf0f0f0}};
const ColourMap cyclic{.name = "Cyclic", .stops = colourCircle(), .cyclic = true};
const ColourMap patches{"Labels", patchwork()};
const ColourMap signs{"Signs", {0x0038ff, 0xff1400}};

const std::array offeredMaps{viridis, inferno, cividis, water, terrain, blueRed, ember, ice, grey, cyclic};

}  // namespace

QColor ColourMap::at(double fraction) const {
  const double place = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  const auto blend = [&](int (*channel)(QRgb)) {
    return qRound(std::lerp(channel(stops[below]), channel(stops[below + 1]), place - static_cast<double>(below)));
  };
  return {blend(qRed), blend(qGreen), blend(qBlue)};
}

QImage ColourMap::strip() const {
  QImage image(stripColours, 1, QImage::Format_RGBA8888);
  for (int x = 0; x < image.width(); ++x) image.setPixelColor(x, 0, at(x / (stripColours - 1.0)));
  return image;
}

std::span<const ColourMap> colourMaps() { return offeredMaps; }

const ColourMap& colourMapFor(Palette palette) {
  switch (palette) {
    case Palette::diverging: return blueRed;
    case Palette::water: return water;
    case Palette::terrain: return terrain;
    case Palette::grey: return grey;
    case Palette::cyclic: return cyclic;
    case Palette::labels: return patches;
    case Palette::signs: return signs;
    case Palette::ember: return ember;
    case Palette::ice: return ice;
    case Palette::sequential: break;
  }
  return viridis;
}

}  // namespace fieldscope::ui
