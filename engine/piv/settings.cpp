#include "engine/piv/settings.h"

#include "engine/run/run_settings.h"

namespace fieldscope::piv {
namespace {

void declare_camera(Binder& bind, CameraSettings& camera) {
  const std::vector<std::string> images{"tif", "tiff", "png", "bmp", "im7"};
  const std::vector<Binder::Option<Heading>> headings{{Heading::right, "right", "Right"},
                                                      {Heading::left, "left", "Left"},
                                                      {Heading::up, "up", "Up"},
                                                      {Heading::down, "down", "Down"}};
  bind.add("name", camera.name, {.label = "Name", .help = "For messages, and for `--set`.", .unset = "its number"});
  bind.add("images", camera.images,
           {.label = "Images",
            .help = "The particle images, in the order of their recording.",
            .extensions = images,
            .required = true});
  bind.add(
      "calibration", camera.calibration,
      {.label = "Calibration",
       .help =
           "Pictures of a plate, a list of marks, a 3 by 4 matrix, OpenPTV's .ori, or a .json from an earlier result.",
       .extensions = {"tif", "tiff", "png", "bmp", "im7", "csv", "txt", "ori", "json"},
       .required = true});
  bind.add("second_images", camera.second_images,
           {.label = "Second images",
            .help = "The second exposures, if they are named apart. `images` are then the first.",
            .unset = "among the images",
            .extensions = images,
            .advanced = true});
  bind.add("pages", camera.pages,
           {.label = "Pages",
            .help = "Which pages of each file of particle images are this camera's, from 1.",
            .at_least = 1,
            .at_most = 1e6,
            .unset = "all, or its share",
            .advanced = true});
  bind.add("origins", camera.origins,
           {.label = "Origins",
            .unit = "pixels",
            .help = "The column and row of the dot at X = Y = 0 in each picture of the plate, one after another.",
            .unset = "the marked dot",
            .advanced = true});
  bind.choice("x_points", camera.x_points, headings,
              {.label = "X points",
               .help = "In the pictures of the plate. From behind it or through a mirror, X points left.",
               .advanced = true});
  bind.choice("y_points", camera.y_points, headings,
              {.label = "Y points", .help = "The same for Y.", .advanced = true});
  bind.add("mask", camera.mask,
           {.label = "Mask",
            .help = "An image that is zero where pixels are left out.",
            .unset = "none",
            .extensions = images,
            .advanced = true});
}

void declare_synthetic(Binder& bind, SyntheticSettings& synthetic) {
  bind.add("voxels", synthetic.voxels,
           {.label = "Volume",
            .unit = "voxels",
            .help = "Along X, Y and Z. A voxel is 0.05 mm, and about one pixel.",
            .at_least = 16,
            .at_most = 4000,
            .count = 3});
  bind.add("cameras", synthetic.cameras,
           {.label = "Cameras", .help = "How many there are.", .at_least = fewest_cameras, .at_most = most_cameras});
  bind.choice("layout", synthetic.layout,
              {{Layout::cross, "cross", "Around the Z axis"}, {Layout::line, "line", "In a line"}},
              {.label = "Layout", .help = "Evenly around the Z axis, or in a row along X."});
  bind.add("angle", synthetic.angle,
           {.label = "Angle",
            .unit = "°",
            .help = "Between the Z axis and the outermost cameras.",
            .at_least = 5,
            .at_most = 70});
  bind.add("seeding", synthetic.seeding,
           {.label = "Seeding", .unit = "ppp", .help = "Particles for each pixel.", .above = 0, .at_most = 0.3});
  bind.add("particle_sigma", synthetic.particle_sigma,
           {.label = "Particle size",
            .unit = "pixels",
            .help = "The sigma of a particle's Gaussian image.",
            .at_least = 0.3,
            .at_most = 3});
  bind.add("brightness_spread", synthetic.brightness_spread,
           {.label = "Brightness spread",
            .help = "Particles are brighter or dimmer by up to this share.",
            .at_least = 0,
            .at_most = 1});
  bind.add("noise", synthetic.noise,
           {.label = "Noise", .help = "Its standard deviation, over a particle's peak.", .at_least = 0, .at_most = 1});
  bind.add("knock", synthetic.knock,
           {.label = "Knock",
            .unit = "pixels",
            .help = "How far the first camera has moved since its calibration.",
            .at_least = 0,
            .at_most = 20});
  bind.add("ring_radius", synthetic.ring_radius,
           {.label = "Ring radius",
            .unit = "voxels",
            .help = "At R voxels from the ring's core, particles move 8 (R/40) exp(-R/40) voxels around it.",
            .at_least = 0});
  bind.add("pairs", synthetic.pairs,
           {.label = "Pairs", .help = "Each has other particles.", .at_least = 1, .at_most = 100'000});
}

void declare_recording(Binder& bind, RecordingSettings& recording) {
  bind.choice("pairing", recording.pairing,
              {{Pairing::double_frame, "double_frame", "Double frame: 1-2, 3-4"},
               {Pairing::time_series, "time_series", "Time series: 1-2, 2-3"},
               {Pairing::stacked, "stacked", "Stacked: A above B"}},
              {.label = "Pairing",
               .help = "Images pair as 1-2, 3-4, as 1-2, 2-3, or each has the first exposure above the second."});
  bind.add("gap", recording.gap,
           {.label = "Gap",
            .help = "Each image pairs with the one this many later.",
            .at_least = 1,
            .when = {"pairing", {"time_series"}}});
  bind.add("time_step", recording.time_step,
           {.label = "Time step",
            .unit = "s",
            .help = "From the first exposure of a pair to the second.",
            .above = 0,
            .unset = "1, which gives shifts"});
  bind.add("first_pair", recording.first_pair,
           {.label = "First pair", .help = "Earlier pairs are left out.", .at_least = 1});
  bind.add("last_pair", recording.last_pair,
           {.label = "Last pair", .help = "Later pairs are left out.", .at_least = 1, .unset = "the last"});
}

void declare_calibration(Binder& bind, CalibrationSettings& calibration) {
  bind.choice("unit", calibration.unit,
              {{LengthUnit::millimetres, "mm", "Millimetres"}, {LengthUnit::metres, "m", "Metres"}},
              {.label = "Unit of length", .help = "That of the calibration, the volume and the results."});
  bind.choice(
      "model", calibration.model,
      {{CameraModel::pinhole, "pinhole", "Pinhole with distortion"},
       {CameraModel::polynomial, "polynomial", "Soloff polynomial"}},
      {.label = "Model",
       .help = "What is fitted to marks. A polynomial also follows refraction, but holds only between the marks."});
  bind.add("spacing", calibration.spacing,
           {.label = "Dot spacing",
            .help = "From one dot of a plate to the next of its level.",
            .above = 0,
            .unset = "needed for a plate"});
  bind.add("z", calibration.z,
           {.label = "Plate positions",
            .help = "The Z of each picture of the plate, in their order.",
            .unset = "from names like -6mm.tif"});
  bind.add("second_level", calibration.second_level,
           {.label = "Second level",
            .help = "Of a two-level plate: the Z of the dots in the middle of the squares, less that of the origin's "
                    "dot. Zero for a flat plate."});
  bind.add("first_pixel", calibration.first_pixel,
           {.label = "First pixel",
            .help = "What lists of marks and matrices call the centre of the first pixel: 0.5 in OpenPTV, 1 in MATLAB.",
            .advanced = true});
  bind.add("openptv", calibration.openptv,
           {.label = "OpenPTV's ptv.par",
            .help = "It gives the pixel size and the refractive indices.",
            .unset = "in ../parameters",
            .extensions = {"par"},
            .advanced = true});
}

void declare_refinement(Binder& bind, RefinementSettings& refinement) {
  bind.add("enabled", refinement.enabled,
           {.label = "Refine", .help = "Corrects the cameras on the particle images before the first pair."});
  bind.add("search", refinement.search,
           {.label = "Search radius",
            .unit = "pixels",
            .help = "The largest misfit that is found.",
            .at_least = 0.5,
            .at_most = 10});
  bind.add("moments", refinement.moments,
           {.label = "Moments",
            .help = "At most this many are used, from all over the recording. The last of them only checks.",
            .at_least = 2,
            .at_most = 500,
            .advanced = true});
}

void declare_volume(Binder& bind, VolumeSettings& volume) {
  bind.add("min", volume.min,
           {.label = "From",
            .help = "The corner with the least X, Y and Z. Include all the depth that is lit.",
            .unset = "around the marks"});
  bind.add("max", volume.max, {.label = "To", .help = "The opposite corner.", .unset = "around the marks"});
  bind.add(
      "voxel", volume.voxel,
      {.label = "Voxel size", .help = "Images are shrunk to match coarser voxels.", .above = 0, .unset = "one pixel"});
  bind.add("memory_limit", volume.memory_gigabytes,
           {.label = "Memory limit",
            .unit = "GB",
            .help = "On the device. More work than fits is done in batches, with the same result.",
            .above = 0,
            .unset = "what is free",
            .advanced = true,
            .free_on_resume = true});
}

void declare_cleaning(Binder& bind, CleaningSettings& cleaning) {
  bind.choice(
      "background", cleaning.background,
      {{Background::sliding, "sliding", "Sliding minimum"},
       {Background::time, "time", "Minimum over time"},
       {Background::both, "both", "Both"},
       {Background::none, "none", "None"}},
      {.label = "Background",
       .help = "What is subtracted. The minimum over time removes reflections, but also particles that stand still."});
  bind.add("window", cleaning.window,
           {.label = "Window",
            .unit = "pixels",
            .help = "Of the sliding minimum. It must be wider than a particle.",
            .at_least = 3,
            .at_most = 201,
            .when = {"background", {"sliding", "both"}}});
  bind.add("smoothing", cleaning.smoothing,
           {.label = "Smoothing",
            .unit = "pixels",
            .help = "The sigma of a Gaussian filter.",
            .at_least = 0,
            .at_most = 10,
            .unset = "0.5 if there is noise"});
  bind.add("threshold", cleaning.threshold,
           {.label = "Threshold",
            .unit = "counts",
            .help = "Subtracted after the background.",
            .at_least = 0,
            .unset = "from the noise"});
  bind.add("normalise", cleaning.normalise,
           {.label = "Normalise", .help = "Gives particles the same brightness in each camera and exposure."});
}

void declare_mask(Binder& bind, DrawnMask& mask) {
  bind.add("name", mask.name, {.label = "Name", .help = "For the window and for `--set`.", .unset = "none"});
  bind.add("camera", mask.camera, {.label = "Camera", .help = "Its number, from 1.", .at_least = 1});
  bind.add("region", mask.region,
           {.label = "Region",
            .help = "In columns and rows. To draw it, set `view.camera`.",
            .extensions = {"csv", "txt"},
            .required = true});
  bind.add("keeps_inside", mask.keeps_inside,
           {.label = "Keep the inside", .help = "Leaves out what is outside instead."});
}

void declare_reconstruction(Binder& bind, ReconstructionOptions& mart) {
  bind.add("iterations", mart.iterations,
           {.label = "Iterations", .help = "Of MART, after the first guess.", .at_least = 0, .at_most = 200});
  bind.add("relaxation", mart.relaxation,
           {.label = "Relaxation",
            .help = "The exponent of each correction. A voxel is spread over four pixels, so more than 1 is stable.",
            .above = 0,
            .at_most = 1.5,
            .advanced = true});
  bind.add("faintest", mart.faintest,
           {.label = "Faintest",
            .help = "A voxel is dark if any camera sees less than this share of a typical particle's peak.",
            .at_least = 1e-4,
            .at_most = 0.5,
            .advanced = true});
}

void declare_correlation(Binder& bind, CorrelationOptions& correlation) {
  bind.add("window", correlation.window,
           {.label = "Window",
            .unit = "voxels",
            .help = "The side of the last pass's cubes. Each should hold ten particles.",
            .at_least = 8,
            .at_most = 256});
  bind.add("overlap", correlation.overlap,
           {.label = "Overlap",
            .help = "The share of a window that the next one covers too.",
            .at_least = 0,
            .at_most = 0.9});
  bind.add("passes", correlation.passes,
           {.label = "Deformation passes",
            .help = "After a coarse FFT pass. With none, the FFT pass is on the windows above, at full resolution.",
            .at_least = 0,
            .at_most = 20});
  bind.add("largest_shift", correlation.largest_shift,
           {.label = "Largest shift",
            .unit = "voxels",
            .help = "That the FFT pass looks for along each axis.",
            .at_least = 1,
            .at_most = 128,
            .unset = "a third of its window"});
  bind.add("first_window", correlation.first_window,
           {.label = "First window",
            .unit = "voxels",
            .help = "Of the coarse FFT pass.",
            .at_least = 16,
            .at_most = 512,
            .unset = "the window, 48, or three shifts",
            .advanced = true});
  bind.add("median_threshold", correlation.median_threshold,
           {.label = "Median test",
            .help = "A vector is replaced if its normalised residual is larger.",
            .above = 0,
            .advanced = true});
  bind.add("least_correlation", correlation.least_correlation,
           {.label = "Least correlation",
            .help = "A vector is replaced if its coefficient after deformation is lower.",
            .at_least = 0,
            .at_most = 1,
            .advanced = true});
}

void declare_view(Binder& bind, ViewSettings& view) {
  bind.choice("show", view.shown,
              {{Shown::particles, "particles", "Particle images"}, {Shown::calibration, "calibration", "Calibration"}},
              {.label = "Show", .help = "What the window shows before a run.", .free_on_resume = true});
  bind.add("camera", view.camera,
           {.label = "Camera",
            .help = "Shows one camera alone, in its own pixels.",
            .at_least = 1,
            .unset = "all",
            .free_on_resume = true});
  bind.add("number", view.number,
           {.label = "Pair or plate",
            .help = "Which pair, or which picture of the plate, it shows.",
            .at_least = 1,
            .free_on_resume = true});
  bind.add("slow_motion", view.slow_motion,
           {.label = "Slow motion",
            .help = "While a window is watching, slows the first pair down so that each step can be seen.",
            .free_on_resume = true});
}

void declare(Binder& bind, Settings& settings) {
  const auto group = [&](const char* key, ParameterInfo info, auto* declare_members, auto& members) {
    bind.group(key, std::move(info), [&](Binder& inner) { declare_members(inner, members); });
  };
  const Condition of_images{"source", {"images"}};
  bind.choice(
      "source", settings.source,
      {{Source::images, "images", "Camera images"}, {Source::synthetic, "synthetic", "A synthetic vortex ring"}},
      {.label = "Source", .help = "A synthetic experiment needs no files, and reports its errors."});
  bind.list("cameras", settings.cameras,
            {.label = "Cameras", .help = "Three to eight.", .item = "camera", .when = of_images}, declare_camera);
  group("synthetic",
        {.label = "Synthetic experiment", .help = "With `source = \"synthetic\"`.", .when = {"source", {"synthetic"}}},
        declare_synthetic, settings.synthetic);
  group("view", {.label = "View"}, declare_view, settings.view);
  group("recording", {.label = "Recording", .when = of_images}, declare_recording, settings.recording);
  group("calibration", {.label = "Calibration", .when = of_images}, declare_calibration, settings.calibration);
  group("refinement", {.label = "Refinement"}, declare_refinement, settings.refinement);
  group("volume", {.label = "Volume"}, declare_volume, settings.volume);
  group("preprocessing", {.label = "Preprocessing"}, declare_cleaning, settings.cleaning);
  bind.list("masks", settings.masks,
            {.label = "Masks",
             .help = "Pixels that are left out. Nothing is reconstructed along their lines of sight.",
             .item = "mask"},
            declare_mask);
  group("reconstruction", {.label = "Reconstruction"}, declare_reconstruction, settings.reconstruction);
  group("correlation", {.label = "Correlation"}, declare_correlation, settings.correlation);
  bind.group("output", {.label = "Output"}, [&](Binder& inner) {
    inner.choice(
        "series", settings.series_format,
        {{SeriesFormat::vtk, "vtk", "VTK"},
         {SeriesFormat::csv, "csv", "CSV"},
         {SeriesFormat::tecplot, "tecplot", "Tecplot"},
         {SeriesFormat::none, "none", "Statistics only"}},
        {.label = "Each pair as",
         .help = "The format of each pair of a series. A single pair, and the statistics, are written in all three."});
    inner.add(
        "frames", settings.frames,
        {.label = "Frames",
         .help = "At most this many pairs of a series, evenly spaced, are kept for the timeline, probes and videos.",
         .at_least = 0,
         .free_on_resume = true});
  });
}

}  // namespace

const Schema& schema() {
  static const Schema described = solver_schema("piv", declare);
  return described;
}

Settings read_settings(const Case& the_case) { return read_declared(the_case, declare); }

}  // namespace fieldscope::piv
