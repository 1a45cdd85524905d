#include "engine/io/netcdf_header.h"

#include <array>
#include <cmath>
#include <fstream>
#include <vector>

#include <netcdf.h>

#include "engine/base/errors.h"
#include "engine/io/files.h"

namespace fieldscope {
namespace {

double padded_to_words(double bytes) { return 4 * std::ceil(bytes / 4); }

/// Walks the grammar of CDF-1, CDF-2 and CDF-5. Sizes are doubles, so that they cannot overflow.
class ClassicHeader {
 public:
  ClassicHeader(const std::filesystem::path& file, int version)
      : file_(file), stream_(file, std::ios::binary), size_(static_cast<double>(file_size(file))), version_(version) {}

  /// Where the last value ends.
  double end_of_data() {
    skip(4);
    const double stated_records = count();
    const double records = stated_records == 0xffffffff ? 0 : stated_records;  // a stream leaves them uncounted
    for_each_item([&] { lengths_.push_back(count()); });
    skip_attributes();
    for_each_item([&] { read_variable(); });
    return std::max(fixed_end_, records == 0 ? 0 : first_record_end_ + (records - 1) * record_bytes_);
  }

 private:
  void require(bool sound) const {
    if (!sound) throw InputError(file_.string() + " is cut short, or has a damaged header; copy or download it again");
  }

  double number(int bytes) {
    double value = 0;
    for (int i = 0; i < bytes; ++i) value = 256 * value + stream_.get();
    require(stream_.good());
    return value;
  }
  double count() { return number(version_ == 5 ? 8 : 4); }

  void skip(double bytes) {
    require(bytes <= size_);
    stream_.ignore(static_cast<std::streamsize>(padded_to_words(bytes)));
  }

  /// Each item of a list begins with its name.
  void for_each_item(const std::function<void()>& read) {
    skip(4);
    for (auto left = static_cast<std::int64_t>(std::min(count(), size_)); left > 0; --left) {
      const double letters = count();
      require(letters <= NC_MAX_NAME);
      skip(letters);
      read();
    }
  }

  double size_of_type() {
    constexpr std::array sizes{1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const double type = number(4);
    require(type >= 1 && type <= sizes.size());
    return sizes.at(static_cast<std::size_t>(type) - 1);
  }

  void skip_attributes() {
    for_each_item([&] {
      const double size = size_of_type();
      skip(size * count());
    });
  }

  void read_variable() {
    double values = 1;
    bool has_records = false;
    const double rank = count();
    require(rank <= NC_MAX_VAR_DIMS);
    for (int i = 0; i < rank; ++i) {
      const double dimension = count();
      require(dimension < static_cast<double>(lengths_.size()));
      const double length = lengths_[static_cast<std::size_t>(dimension)];
      has_records = has_records || length == 0;
      values *= std::max(length, 1.0);
    }
    skip_attributes();
    const double bytes = values * size_of_type();
    count();
    double& end = has_records ? first_record_end_ : fixed_end_;
    end = std::max(end, number(version_ == 1 ? 4 : 8) + bytes);
    // A lone record variable is not padded.
    if (has_records)
      record_bytes_ = record_bytes_ == 0 ? bytes : padded_to_words(record_bytes_) + padded_to_words(bytes);
  }

  std::filesystem::path file_;
  std::ifstream stream_;
  double size_;
  int version_;
  std::vector<double> lengths_;  ///< of the dimensions; zero for that of the records
  double fixed_end_ = 0;
  double first_record_end_ = 0;
  double record_bytes_ = 0;
};

}  // namespace

void require_sound_netcdf(const std::filesystem::path& file) {
  const std::string magic = is_regular_file(file) ? read_file(file, 4) : "";
  if (magic.size() == 4 && magic.starts_with("CDF"))
    require_length(file, ClassicHeader(file, magic.back()).end_of_data());
}

}  // namespace fieldscope
