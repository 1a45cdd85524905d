#include "engine/unwrap/settings.h"

#include "engine/run/run_settings.h"

namespace fieldscope::unwrap {
namespace {

void declare_raw(Binder& bind, RawSettings& raw) {
  bind.add("width", raw.width,
           {.label = "Width",
            .unit = "pixels",
            .help = "The length of a line. Files without a header need it, or a parameter file.",
            .at_least = 1,
            .unset = "from the parameter file"});
  bind.add("par", raw.par,
           {.label = "Parameter file",
            .help = "GAMMA's .par, .off, .diff_par or .dem_par file that gives the size.",
            .unset = "one nearby that fits",
            .extensions = {"par", "off", "diff_par", "dem_par"}});
  bind.choice("type", raw.type,
              {{RawType::automatic, "auto", "Find out"},
               {RawType::phase, "phase", "Phase, 32-bit float"},
               {RawType::complex, "complex", "Complex, 32-bit floats"},
               {RawType::complex_integer, "complex_int16", "Complex, 16-bit integers"}},
              {.label = "Values", .help = "What the interferogram or the SLC images hold."});
  bind.choice("byte_order", raw.byte_order,
              {{ByteOrder::automatic, "auto", "Find out"},
               {ByteOrder::little, "little", "Little-endian"},
               {ByteOrder::big, "big", "Big-endian"}},
              {.label = "Byte order", .help = "GAMMA writes big-endian files, and most others little-endian ones."});
  bind.add("corner", raw.corner,
           {.label = "Corner",
            .help = "The outer corner of the first pixel, in map coordinates.",
            .unset = "from the parameter file"});
  bind.add("pixel_size", raw.pixel_size,
           {.label = "Pixel size",
            .help = "The step in x and in y. That in y is negative if the first line is the northernmost.",
            .unset = "from the parameter file"});
  bind.add("par_gives_centre", raw.par_gives_centre,
           {.label = "Corner is a centre",
            .help = "Takes a parameter file's corner for the centre of the first pixel, as LiCSBAS does. MintPy and "
                    "PyRate take it for the outer corner."});
}

void declare_formats(Binder& bind, InputSettings& input) {
  bind.choice("unit", input.unit,
              {{PhaseUnit::automatic, "auto", "Radians, if plausible"},
               {PhaseUnit::radians, "radians", "Radians"},
               {PhaseUnit::degrees, "degrees", "Degrees"},
               {PhaseUnit::cycles, "cycles", "Cycles"}},
              {.label = "Unit of phase",
               .help = "With `auto`, phase that looks like degrees, cycles, coherence or amplitude is refused.",
               .advanced = true});
  bind.add("nodata", input.nodata,
           {.label = "Nodata value",
            .help = "Marks missing pixels of the interferogram or the SLC images. It replaces the file's own.",
            .unset = "the file's",
            .advanced = true});
  bind.choice(
      "zeros", input.zeros,
      {{Zeros::automatic, "auto", "Find out"},
       {Zeros::nodata, "nodata", "No data"},
       {Zeros::values, "values", "Values"}},
      {.label = "Zero phase",
       .help =
           "With `auto`, zeros are no data if the file names no other nodata value and has a block of 2 by 2 of them.",
       .advanced = true});
  bind.add("variable", input.variable,
           {.label = "Variable",
            .help = "The interferogram's name or path in a NetCDF or HDF5 file.",
            .unset = "by its name",
            .advanced = true});
  bind.add(
      "coherence_variable", input.coherence_variable,
      {.label = "Coherence variable", .help = "The same for the coherence.", .unset = "by its name", .advanced = true});
  bind.add("band", input.band,
           {.label = "Band",
            .help = "The interferogram's band in a file with several, from 1.",
            .at_least = 1,
            .unset = "by the format",
            .advanced = true});
  bind.add("coherence_band", input.coherence_band,
           {.label = "Coherence band",
            .help = "The same for the coherence.",
            .at_least = 1,
            .unset = "by the format",
            .advanced = true});
  bind.add("crs", input.crs,
           {.label = "Coordinate system",
            .help = "Such as EPSG:4326. It replaces the file's own.",
            .unset = "the file's",
            .advanced = true});
  bind.group("raw", {.label = "Files without a header", .advanced = true},
             [&](Binder& group) { declare_raw(group, input.raw); });
}

void declare_input(Binder& bind, InputSettings& input) {
  bind.add("interferogram", input.interferograms,
           {.label = "Interferogram",
            .help = "Complex values, or wrapped phase. Several files or a pattern make a stack.",
            .unset = "from two SLC images",
            .extensions = interferogram_extensions()});
  bind.add("coherence", input.coherences,
           {.label = "Coherence",
            .help = "From 0 to 1, or from 0 to 255. In a stack, one file for each pair, or one for all.",
            .unset = "estimated",
            .extensions = {"tif", "tiff", "cor", "cc", "coh", "img", "grd", "nc", "h5", "vrt"}});
  bind.add("mask", input.masks,
           {.label = "Mask",
            .help = "Pixels where it is zero or has no data are left out; of ISCE's .wbd, the water. In a stack, one "
                    "file for each pair, or one for all.",
            .unset = "none",
            .extensions = {"tif", "tiff", "msk", "rdr", "img", "grd", "nc", "vrt"}});
  const std::vector<std::string> slc_extensions{"slc", "rslc", "full", "tif", "tiff", "img", "h5", "vrt"};
  bind.add("reference_slc", input.reference_slc,
           {.label = "Reference SLC",
            .help = "In place of an interferogram: the first of two coregistered single-look complex images.",
            .unset = "none",
            .extensions = slc_extensions,
            .advanced = true});
  bind.add("secondary_slc", input.secondary_slc,
           {.label = "Secondary SLC",
            .help = "The second. The interferogram is the first times its conjugate.",
            .unset = "none",
            .extensions = slc_extensions,
            .advanced = true});
  bind.add("looks_across", input.looks_across,
           {.label = "Looks across",
            .help = "Averages this many columns (range) into one.",
            .at_least = 1,
            .at_most = 1000});
  bind.add(
      "looks_down", input.looks_down,
      {.label = "Looks down", .help = "Averages this many lines (azimuth) into one.", .at_least = 1, .at_most = 1000});
  bind.add("crop", input.crop,
           {.label = "Crop",
            .help = "Only the rectangle of pixels around this region is read.",
            .unset = "the whole scene",
            .extensions = {"csv", "txt"},
            .advanced = true});
  declare_formats(bind, input);
}

void declare_mask(Binder& bind, DrawnMask& mask) {
  bind.add("name", mask.name, {.label = "Name", .help = "For the window and for `--set`.", .unset = "none"});
  bind.add("region", mask.region,
           {.label = "Region",
            .help = "A polygon, a rectangle or a circle.",
            .extensions = {"csv", "txt"},
            .required = true});
  bind.choice("hides", mask.hides,
              {{Hides::inside, "inside", "What is inside"}, {Hides::outside, "outside", "What is outside"}},
              {.label = "Hides", .help = "Which pixels are left out."});
}

void declare_fault(Binder& bind, Fault& fault) {
  bind.add("name", fault.name, {.label = "Name", .help = "For the window and for `--set`.", .unset = "none"});
  bind.add("trace", fault.trace,
           {.label = "Trace",
            .help = "The line along which the ground has ruptured.",
            .extensions = {"csv", "txt"},
            .required = true});
}

void declare_displacement(Binder& bind, DisplacementSettings& displacement) {
  bind.add("wavelength", displacement.wavelength,
           {.label = "Wavelength",
            .unit = "m",
            .help = "The radar's. Sentinel-1 has 0.05546576. Without one, no displacement is written.",
            .at_least = 0.001,
            .at_most = 1,
            .unset = "the file's"});
  bind.choice("positive_phase", displacement.positive_phase,
              {{PhaseSign::away, "away", "Away from the radar"}, {PhaseSign::towards, "towards", "Towards the radar"}},
              {.label = "Positive phase",
               .help = "Which way the ground has moved where the phase has grown. Displacement is always positive "
                       "towards the radar."});
  bind.add("reference", displacement.reference,
           {.label = "Reference point",
            .help = "A place in a component that has not moved.",
            .unset = "the median of component 1"});
  bind.add(
      "reference_radius", displacement.reference_radius,
      {.label = "Reference radius",
       .unit = "pixels",
       .help = "The reference is the median of the labelled pixels up to this far from the point, across and down.",
       .at_least = 0,
       .at_most = 1000,
       .advanced = true});
}

void declare_method(Binder& bind, MethodOptions& method) {
  bind.add("least_coherence", method.least_coherence,
           {.label = "Least coherence",
            .help = "Masks pixels whose coherence, from a file or from SLC images, is lower. The method itself needs "
                    "no such mask.",
            .at_least = 0,
            .at_most = 1});
  bind.choice("filter", method.windows,
              {{Windows::blended, "blended", "8, 16 and 32 pixels"},
               {Windows::of_8, "small", "8 pixels"},
               {Windows::of_16, "medium", "16 pixels"},
               {Windows::of_32, "large", "32 pixels"},
               {Windows::none, "none", "No filter"}},
              {.label = "Filter windows",
               .help = "Of the Goldstein filter, which only guides the choice of cycles: small is 8 pixels, medium 16 "
                       "and large 32."});
  bind.add("filter_strength", method.filter_strength,
           {.label = "Filter strength", .help = "Goldstein's alpha.", .above = 0, .at_most = 2});
  bind.add(
      "bridge", method.bridge,
      {.label = "Bridge gaps", .help = "Matches islands by carrying the slopes of their shores across the water."});
  bind.add("smallest_component", method.smallest_component,
           {.label = "Smallest component", .unit = "pixels", .help = "Smaller ones get no label.", .at_least = 1});
}

void declare(Binder& bind, Settings& settings) {
  bind.group("input", {.label = "Input"}, [&](Binder& group) { declare_input(group, settings.input); });
  bind.list("masks", settings.masks, {.label = "Masks", .help = "Regions that are left out.", .item = "mask"},
            declare_mask);
  bind.list("faults", settings.faults,
            {.label = "Faults", .help = "Lines across which the phase may jump.", .item = "fault"}, declare_fault);
  bind.group("displacement", {.label = "Displacement"},
             [&](Binder& group) { declare_displacement(group, settings.displacement); });
  bind.group("stack", {.label = "Stack"}, [&](Binder& group) {
    group.add("correct", settings.correct_closure,
              {.label = "Correct by closure",
               .help = "Shifts a component by whole cycles where two or more triplets agree that it is off."});
  });
  bind.group("method", {.label = "Method", .advanced = true},
             [&](Binder& group) { declare_method(group, settings.method); });
  bind.group("view", {.label = "View"}, [&](Binder& group) {
    group.add(
        "slow_motion", settings.slow_motion,
        {.label = "Slow motion",
         .help = "While a window is watching, slows the first pair down so that regions can be seen to grow and merge.",
         .free_on_resume = true});
  });
}

}  // namespace

std::vector<std::string> interferogram_extensions() {
  return {"tif", "tiff", "int", "flat", "diff", "flt", "pha", "unw", "geo", "img", "dim", "grd", "nc", "h5", "vrt"};
}

const Schema& schema() {
  static const Schema described = solver_schema("unwrap", declare);
  return described;
}

Settings read_settings(const Case& the_case) { return read_declared(the_case, declare); }

}  // namespace fieldscope::unwrap
