#pragma once

#include <array>
#include <filesystem>

#include "engine/unwrap/input/stack.h"

/// The files that each pair yields.
namespace fieldscope::unwrap {

struct Product {
  const char* key;  ///< of its field in the scene
  const char* label;
  const char* unit;
  GeoTiffHeader::Storage storage = GeoTiffHeader::Storage::plain;
};

namespace products {
inline constexpr Product unwrapped{"unwrapped", "Unwrapped phase", "rad"};
inline constexpr Product displacement{"displacement", "Displacement towards the radar", "m"};
inline constexpr Product components{"components", "Regions and components", "", GeoTiffHeader::Storage::counts};
inline constexpr Product reliability{"reliability", "Reliability", ""};
inline constexpr Product coherence{"coherence", "Coherence", ""};
inline constexpr Product residues{"residues", "Residues", "", GeoTiffHeader::Storage::signs};
inline constexpr Product closure_errors{"closure_errors", "Triplets that miss closure", "",
                                        GeoTiffHeader::Storage::compressed};
inline constexpr std::array of_every_pair{unwrapped, components, reliability, coherence, residues};
}  // namespace products

/// Reads and writes the products of a stack. Several threads may use it, on different files.
class ProductFiles {
 public:
  ProductFiles(std::filesystem::path folder, const Stack& stack) : folder_(std::move(folder)), stack_(stack) {}

  /// Within the result folder. The pairs of a stack each have a folder.
  std::string name_of(const Pair& pair, const Product& product) const;
  std::vector<std::string> names_of(const Pair& pair, bool with_displacement) const;
  void write(const Pair& pair, const Product& product, std::span<const float> values) const;
  /// A pixel of no component is NaN.
  HostArray<float> read(const Pair& pair, const Product& product) const;

 private:
  std::filesystem::path folder_;
  const Stack& stack_;
};

}  // namespace fieldscope::unwrap
