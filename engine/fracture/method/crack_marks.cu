#include <functional>

#include "engine/compute/atomics.h"
#include "engine/fracture/method/crack_marks.h"
#include "engine/fracture/method/sweeps.h"

namespace fieldscope::fracture {
namespace {

struct Queue {
  BodyView body;
  std::uint32_t* marks;
  std::int32_t* particles;
  std::int32_t* count;

  FS_HOST_DEVICE bool may_join(int i) const { return marks[i] == 0 && body.is_on_crack(i); }
  FS_HOST_DEVICE void add(int i) const {
    if (atomic_exchange(marks[i], 1U) == 0) particles[atomic_add(*count, 1)] = i;
  }
};

struct JoinTouching {
  Queue queue;
  Point3 origin;
  double horizon;

  FS_HOST_DEVICE void operator()(Index index) const {
    const auto i = static_cast<int>(index);
    if (!queue.may_join(i)) return;
    const Point3 way = queue.body.places[i].point() - origin;
    bool touches = dot(way, way) <= horizon * horizon;
    ListSweep<float>{}.for_each_bond(queue.body, i,
                                     [&](const Bond<float>& bond) { touches |= queue.marks[bond.other] != 0; });
    if (touches) queue.add(i);
  }
};

struct JoinNeighbours {
  Queue queue;
  int first;

  FS_HOST_DEVICE void operator()(Index thread) const {
    WarpSweep<float>{}.for_each_bond(queue.body, queue.particles[first + Warp::item(thread)],
                                     [&](const Bond<float>& bond) {
                                       const auto other = static_cast<int>(bond.other);
                                       if (queue.may_join(other)) queue.add(other);
                                     });
  }
};

/// A particle with a score. Of equals the first is the greater.
struct Candidate {
  double score = -1;
  int particle = -1;

  FS_HOST_DEVICE bool operator>(const Candidate& other) const {
    return score > other.score || (score == other.score && particle < other.particle);
  }
};

template <class Term>
std::optional<int> best_of(const char* name, const Body& body, const Term& term) {
  const Candidate best = body.executor().reduce(name, body.count(), Candidate{}, term, Larger{});
  return best.particle < 0 ? std::nullopt : std::optional(best.particle);
}

struct Damaged {
  BodyView body;

  FS_HOST_DEVICE Candidate operator()(Index i) const {
    return body.is_on_crack(static_cast<int>(i)) ? Candidate{0, static_cast<int>(i)} : Candidate{};
  }
};

struct Remoteness {
  const Place* places;
  const std::uint32_t* marks;
  Front origin;
  Point3 direction;

  FS_HOST_DEVICE Candidate operator()(Index i) const {
    if (marks[i] == 0) return {};
    const Point3 way = origin.way_to(places[i].point());
    return dot(way, direction) < 0 ? Candidate{} : Candidate{dot(way, way), static_cast<int>(i)};
  }
};

struct Stretches {
  Point3 near;
  Point3 far;
  double near_count = 0;
  double far_count = 0;

  FS_HOST_DEVICE Stretches operator+(const Stretches& other) const {
    return {near + other.near, far + other.far, near_count + other.near_count, far_count + other.far_count};
  }
};

struct StretchOf {
  const Place* places;
  const std::uint32_t* marks;
  Front front;
  double length;

  FS_HOST_DEVICE Stretches operator()(Index i) const {
    if (marks[i] == 0) return {};
    const Point3 way = front.way_to(places[i].point());
    if (dot(way, way) < length * length) return {way, {}, 1, 0};
    return dot(way, way) < 4 * length * length ? Stretches{{}, way, 0, 1} : Stretches{};
  }
};

struct RingTerm {
  BodyView body;
  Ring ring;

  FS_HOST_DEVICE RingSums operator()(Index i) const {
    const auto [value, slope] = ring.weight_at(body.places[i].point());
    if (value == 0) return {};
    const double volume = body.volume(static_cast<int>(i));
    return {value * volume, slope * volume, std::sqrt(dot(slope, slope)) * volume};
  }
};

}  // namespace

RingSums sums_in(const Ring& ring, const Body& body) {
  return body.executor().reduce("fracture.ring", body.count(), RingSums{}, RingTerm{body.view(), ring}, std::plus{});
}

CrackMarks::CrackMarks(const Body& body)
    : body_(body),
      marks_(body.executor(), body.count()),
      queue_(body.executor(), body.count()),
      queued_(body.executor(), 1) {}

std::optional<int> CrackMarks::first_damage() const {
  return best_of("fracture.first_damage", body_, Damaged{body_.view()});
}

bool CrackMarks::spread(Point3 origin) {
  const Executor& exec = body_.executor();
  const Queue queue{body_.view(), marks_.data(), queue_.data(), queued_.data()};
  exec.clear(queue.count, sizeof(std::int32_t));
  exec.for_each("fracture.join_touching", body_.count(), JoinTouching{queue, origin, body_.model().horizon});
  for (int first = 0;;) {
    const int end = queued_.download().front();
    if (end == first) return end > 0;
    exec.for_each("fracture.join_neighbours", Warp::threads(exec, end - first), JoinNeighbours{queue, first});
    first = end;
  }
}

std::optional<int> CrackMarks::farthest(Front origin, Point3 direction) const {
  return best_of("fracture.farthest", body_, Remoteness{body_.view().places, marks_.data(), origin, direction});
}

Point3 CrackMarks::chord(Front front, double stretch) const {
  const Stretches sums =
      body_.executor().reduce("fracture.chord", body_.count(), Stretches{},
                              StretchOf{body_.view().places, marks_.data(), front, stretch}, std::plus{});
  if (sums.near_count == 0 || sums.far_count == 0) return {};
  return sums.near * (1 / sums.near_count) - sums.far * (1 / sums.far_count);
}

}  // namespace fieldscope::fracture
