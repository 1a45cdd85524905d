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
  /// In Pa√m, from the J integral around the tip, and zero if the crack is pressed shut. NaN without a tip and a
  /// straight front, or too near an edge or another tip.
  double stress_intensity(Observer& observer, const Snapshot& state) const;

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  void begin_at(Point3 point);
  void find_tip();
  double modulus_at_tip() const;
  /// In a ring of this radius. NaN unless the body fills it.
  double release_rate(Observer& observer, const Snapshot& state, double horizons) const;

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
