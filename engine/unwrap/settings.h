#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/case/binder.h"
#include "engine/unwrap/method/options.h"

namespace fieldscope::unwrap {

enum class RawType { automatic, phase, complex, complex_integer };
enum class ByteOrder { automatic, little, big };
enum class Zeros { automatic, nodata, values };
enum class PhaseUnit { automatic, radians, degrees, cycles };

/// How to read files that have no header.
struct RawSettings {
  std::optional<int> width;
  std::filesystem::path par;
  RawType type = RawType::automatic;
  ByteOrder byte_order = ByteOrder::automatic;
  std::optional<Point> corner;
  std::optional<Point> pixel_size;
  bool par_gives_centre = false;

  bool operator==(const RawSettings&) const = default;
};

struct InputSettings {
  std::vector<std::filesystem::path> interferograms;
  std::vector<std::filesystem::path> coherences;
  std::vector<std::filesystem::path> masks;
  std::filesystem::path reference_slc;
  std::filesystem::path secondary_slc;
  int looks_across = 1;
  int looks_down = 1;
  Shape crop;
  std::string variable;
  std::string coherence_variable;
  std::optional<int> band;
  std::optional<int> coherence_band;
  PhaseUnit unit = PhaseUnit::automatic;
  std::optional<double> nodata;
  Zeros zeros = Zeros::automatic;
  std::string crs;
  RawSettings raw;

  bool operator==(const InputSettings&) const = default;
};

enum class Hides { inside, outside };

struct DrawnMask {
  std::string name;
  Shape region;
  Hides hides = Hides::inside;
};

struct Fault {
  std::string name;
  Polyline trace;
};

/// Which way the ground has moved where the phase has grown.
enum class PhaseSign { away, towards };

struct DisplacementSettings {
  std::optional<double> wavelength;
  PhaseSign positive_phase = PhaseSign::away;
  std::optional<Point> reference;
  int reference_radius = 2;
};

struct Settings {
  InputSettings input;
  std::vector<DrawnMask> masks;
  std::vector<Fault> faults;
  DisplacementSettings displacement;
  MethodOptions method;
  bool correct_closure = true;
  bool slow_motion = false;
};

const Schema& schema();
std::vector<std::string> interferogram_extensions();

/// The case's values must be sound.
Settings read_settings(const Case& the_case);

}  // namespace fieldscope::unwrap
