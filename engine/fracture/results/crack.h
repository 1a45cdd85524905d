#pragma once

#include "engine/fracture/method/observer.h"
#include "engine/fracture/setup/setup.h"

namespace fieldscope::fracture {

/// Follows one crack: the case's first, or else the first that forms. Its tip is the farthest of the particles that
/// hang together with its beginning.
class Crack {
 public:
  Crack(const Body& body, const Setup& setup, Space space);

  void follow();
  /// In metres.
  double length() const;
  /// Where it began, in metres.
  std::optional<Point3> origin() const;
  /// In Pa√m, the largest in these states, from the J integral around the tip. NaN without a tip and a straight front,
  /// or too near an edge.
  double stress_intensity(Observer& observer, std::span<const Snapshot> states) const;

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  void begin_at(Point3 point);
  void find_tip();
  double modulus_at_tip() const;

  const Body& body_;
  const Setup& setup_;
  Space space_;
  std::optional<CrackSeed> seed_;
  CrackMarks marks_;
  double advance_ = 0;
  Front front_;
  Point3 heading_;
};

}  // namespace fieldscope::fracture
