#pragma once

#include <optional>

#include "engine/hydro/meshing/size_field.h"

namespace fieldscope::hydro::meshing {

/// The points p for which dot(normal, p) is `offset`.
struct StraightLine {
  Point normal;
  double offset;
};

/// Cuts polygons whose sides fit their cells. A chord joins two corners, meets the sides there at wide angles, keeps
/// clear of all others, and is divided like them. So the parts on its two sides have the same corners along it.
class Cutter {
 public:
  Cutter(const Polygon& polygon, const SizeField& sizes);

  /// The parts that chords close to the line leave. Where no chord fits, the water stays joined.
  Region cut_along(const StraightLine& line) const;

 private:
  struct Chord {
    std::int32_t from;
    std::int32_t to;
    std::vector<Point> points;  ///< with both ends
  };

  std::vector<std::int32_t> sides_across(const StraightLine& line) const;
  std::vector<std::int32_t> corners_around(std::int32_t side) const;
  double least_angle(std::int32_t corner, std::int32_t towards) const;
  std::optional<Chord> chord_between(std::int32_t first_side, std::int32_t second_side,
                                     const std::vector<Chord>& others) const;
  std::vector<Ring> rings_between(std::vector<Chord> chords) const;

  const SizeField& sizes_;
  std::vector<Segment> sides_;  ///< each begins at the corner of the same index
  std::vector<std::int32_t> before_;
  std::vector<std::int32_t> after_;
  SegmentIndex index_;
};

}  // namespace fieldscope::hydro::meshing
