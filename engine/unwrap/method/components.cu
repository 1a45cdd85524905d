#include <algorithm>
#include <vector>

#include "engine/compute/launch.h"
#include "engine/unwrap/method/components.h"

namespace fieldscope::unwrap {
namespace {

struct Group {
  int size;
  int root;

  auto operator<=>(const Group&) const = default;
};

struct ListGroups {
  RegionMap map;
  int least_size;
  Group* groups;
  int* count;

  FS_HOST_DEVICE void operator()(Index i) const {
    if (map.links[i].root == i && map.group_sizes[i] >= least_size)
      groups[atomic_add(*count, 1)] = {map.group_sizes[i], static_cast<int>(i)};
  }
};

struct NumberRoots {
  const Group* groups;
  int* numbers;

  FS_HOST_DEVICE void operator()(Index rank) const { numbers[groups[rank].root] = static_cast<int>(rank) + 1; }
};

struct NumberRegions {
  const Link* links;
  int* numbers;

  FS_HOST_DEVICE void operator()(Index i) const {
    if (links[i].root != i) numbers[i] = numbers[links[i].root];
  }
};

}  // namespace

Components number_groups(const Merger& merger, int least_size) {
  const Executor& exec = merger.executor();
  auto groups = Buffer<Group>::unset(exec, merger.regions());
  Buffer<int> count(exec, 1);
  exec.for_each("unwrap.groups", merger.regions(), ListGroups{merger.map(), least_size, groups.data(), count.data()});
  Components components{Buffer<int>(exec, merger.regions()), count.download().front()};
  std::vector<Group> sorted = groups.download(exec, components.count);
  std::ranges::sort(sorted, std::greater<>{});
  groups.upload(sorted);
  exec.for_each("unwrap.rank", components.count, NumberRoots{groups.data(), components.of_region.data()});
  exec.for_each("unwrap.number", merger.regions(), NumberRegions{merger.map().links, components.of_region.data()});
  return components;
}

}  // namespace fieldscope::unwrap
