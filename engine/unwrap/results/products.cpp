#include "engine/unwrap/results/products.h"

#include <fmt/format.h>

namespace fieldscope::unwrap {

std::string ProductFiles::name_of(const Pair& pair, const Product& product) const {
  return fmt::format("{}{}.tif", stack_.pairs.size() > 1 ? pair.name + "/" : "", product.key);
}

std::vector<std::string> ProductFiles::names_of(const Pair& pair, bool with_displacement) const {
  std::vector<std::string> names;
  names.reserve(products::of_every_pair.size() + 1);
  for (const Product& product : products::of_every_pair) names.push_back(name_of(pair, product));
  if (with_displacement) names.push_back(name_of(pair, products::displacement));
  return names;
}

void ProductFiles::write(const Pair& pair, const Product& product, std::span<const float> values) const {
  GeoTiffHeader header = stack_.header_of(pair);
  header.name = product.label;
  header.unit = product.unit;
  header.storage = product.storage;
  if (product.storage != GeoTiffHeader::Storage::plain) header.nodata = 0;
  write_geotiff(folder_ / name_of(pair, product), header, values);
}

HostArray<float> ProductFiles::read(const Pair& pair, const Product& product) const {
  const Source source{RasterFile(folder_ / name_of(pair, product))};
  if (source.raster.grid.size() != stack_.grid.size())
    throw InputError(source.name() + " no longer has the size that the run gave it");
  return source.read_real(source.raster.whole());
}

}  // namespace fieldscope::unwrap
