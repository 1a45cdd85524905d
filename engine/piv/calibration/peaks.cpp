#include "engine/piv/calibration/peaks.h"

#include <algorithm>

#include "engine/piv/method/vector_field.h"

namespace fieldscope::piv {

std::vector<Peak> find_peaks(const Image& image) {
  const auto is_peak = [&](int column, int row) {
    // Of equal pixels the last counts.
    for (int k = 0; k < 4; ++k) {
      const int right = k % 3 - 1;
      const int down = k / 3 - 1;
      if (image(column + right, row + down) > image(column, row) ||
          image(column - right, row - down) >= image(column, row))
        return false;
    }
    return true;
  };
  std::vector<Peak> peaks;
  for (int row = 1; row + 1 < image.rows; ++row) {
    for (int column = 1; column + 1 < image.columns; ++column) {
      const float height = image(column, row);
      if (height <= 0 || !is_peak(column, row)) continue;
      const Point offset{gaussian_peak(image(column - 1, row), height, image(column + 1, row)),
                         gaussian_peak(image(column, row - 1), height, image(column, row + 1))};
      peaks.push_back({Point{1.0 * column, 1.0 * row} + offset, height});
    }
  }
  std::ranges::stable_sort(peaks, std::greater<>{}, &Peak::height);
  return peaks;
}

}  // namespace fieldscope::piv
