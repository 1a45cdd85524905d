#pragma once

#include "engine/fracture/method/observer.h"
#include "engine/fracture/setup/setup.h"

namespace fieldscope::fracture {

/// Follows one crack: the case's first, or else the first that forms. Its tip is the farthest of the particles that
/// hang together with its beginning.
class Crack {
 public:
  Crack(const Setup& setup, Space space);

  /// Takes `Observer::crack_marks`.
  void follow(std::span<const std::uint8_t> marks);
  /// In metres.
  double length() const;
  /// Where it began, in metres.
  std::optional<Point3> origin() const;
  /// In Pa√m, from the J integral around the tip. NaN without a tip and a straight front, or too near an edge.
  double stress_intensity(Observer& observer, const Snapshot& snapshot) const;

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  struct Ring;

  void begin_at_first_damage(std::span<const std::uint8_t> marks);
  void spread_from(std::int32_t first, std::span<const std::uint8_t> marks);
  void find_tip();
  /// Less its part along the front.
  Point3 across_front(Point3 offset) const;
  Ring ring_of(double radius) const;

  const Setup& setup_;
  Space space_;
  std::optional<CrackSeed> seed_;
  std::vector<bool> is_member_;
  std::vector<std::int32_t> members_;
  double advance_ = 0;
  Point3 tip_;
  Point3 heading_;
};

}  // namespace fieldscope::fracture
