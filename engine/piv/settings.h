#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/case/case.h"
#include "engine/piv/calibration/fit.h"
#include "engine/piv/method/options.h"

namespace fieldscope::piv {

using Files = std::vector<std::filesystem::path>;

enum class Source { images, synthetic };
enum class Heading { right, left, up, down };

struct CameraSettings {
  std::string name;
  Files images;
  Files second_images;
  std::vector<double> pages;
  Files calibration;
  std::vector<double> origins;
  Heading x_points = Heading::right;
  Heading y_points = Heading::up;
  std::filesystem::path mask;
};

enum class Pairing { double_frame, time_series, stacked };
enum class LengthUnit { millimetres, metres };

struct RecordingSettings {
  Pairing pairing = Pairing::double_frame;
  int gap = 1;
  std::optional<double> time_step;
  int first_pair = 1;
  std::optional<int> last_pair;
};

struct CalibrationSettings {
  LengthUnit unit = LengthUnit::millimetres;
  CameraModel model = CameraModel::pinhole;
  std::optional<double> spacing;
  std::vector<double> z;
  double second_level = 0;
  double first_pixel = 0;
  std::filesystem::path openptv;

  std::string unit_name() const { return unit == LengthUnit::metres ? "m" : "mm"; }
};

struct RefinementSettings {
  bool enabled = false;
  double search = 3;
  int moments = 20;
};

struct VolumeSettings {
  std::optional<Point3> min;
  std::optional<Point3> max;
  std::optional<double> voxel;
  std::optional<double> memory_gigabytes;
};

enum class Background { sliding, time, both, none };

struct CleaningSettings {
  Background background = Background::sliding;
  int window = 11;
  std::optional<double> smoothing;
  std::optional<double> threshold;
  bool normalise = true;
};

struct DrawnMask {
  std::string name;
  int camera = 1;
  Shape region;
  bool keeps_inside = false;
};

enum class Layout { cross, line };

struct SyntheticSettings {
  std::vector<double> voxels{700, 700, 140};
  int cameras = 4;
  Layout layout = Layout::cross;
  double angle = 30;
  double seeding = 0.05;
  double particle_sigma = 0.75;
  double brightness_spread = 0;
  double noise = 0;
  double knock = 0;
  double ring_radius = 100;
  int pairs = 1;
};

enum class SeriesFormat { vtk, csv, tecplot, none };
enum class Shown { particles, calibration };

struct ViewSettings {
  Shown shown = Shown::particles;
  std::optional<int> camera;
  int number = 1;
  bool slow_motion = false;
};

struct Settings {
  Source source = Source::images;
  std::vector<CameraSettings> cameras;
  SyntheticSettings synthetic;
  RecordingSettings recording;
  CalibrationSettings calibration;
  RefinementSettings refinement;
  VolumeSettings volume;
  CleaningSettings cleaning;
  std::vector<DrawnMask> masks;
  ReconstructionOptions reconstruction;
  CorrelationOptions correlation;
  SeriesFormat series_format = SeriesFormat::vtk;
  int frames = 100;
  ViewSettings view;
};

const Schema& schema();
Settings read_settings(const Case& the_case);

}  // namespace fieldscope::piv
