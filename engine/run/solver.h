#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/base/log.h"
#include "engine/case/case.h"
#include "engine/run/frame_source.h"
#include "engine/run/part.h"

namespace fieldscope {

class Archive;
class ResultFolder;

struct Progress {
  std::string stage;      ///< "Simulating", "Filtering"
  std::string position;   ///< "t = 120 s", "pair 3 of 200"
  double time = 0;        ///< the same as a number, which labels frames
  double fraction = 0;    ///< of the whole job
  double work = 0;        ///< done since the solver was started, in `work_unit`s
  std::string work_unit;  ///< "cell steps"
  bool save_frame = false;
  bool done = false;
};

/// Leaves a set-up or a preview that the user has stopped. It is no error, and so no `std::exception`.
struct Cancelled {};

/// What a run lends to its solver. It outlives the solver.
struct RunContext {
  Executor exec;
  ResultFolder& results;
  Log& log;
  /// Names a stage of a long call. During set-up it throws if the user has stopped the run.
  std::function<void(const std::string&)> begin_stage;
  /// The items to work on, if not all. The set-up is still that of the whole series, so the results are the same.
  std::optional<Part> part;

  /// The `part`, or all of the `count` items.
  Part own_items(std::size_t count) const {
    if (part && part->end() > count) throw InputError("the series has become shorter since the batch was made");
    return part.value_or(Part{0, count});
  }
};

/// One job in progress: a time-stepper or a pipeline of stages. Only the run's worker thread calls it.
/// Constructing it reads the input and writes nothing.
class Solver {
 public:
  virtual ~Solver() = default;

  virtual Scene scene() const = 0;
  virtual std::vector<Plot> plots() const = 0;

  /// Works for about `seconds` of wall time, or up to a frame that is to be saved. The results must not depend on how
  /// the job is sliced.
  virtual Progress advance(double seconds) = 0;
  /// Adds to `frame`, which has only the constant fields, those others that have values: by lending a buffer, or by
  /// queueing work that fills `frame.writable`. In the last capture, `stored_in` may name files of `write_results`.
  virtual void capture(Frame& frame) = 0;
  virtual HostFields constant_fields() const = 0;

  virtual void save(Archive& checkpoint) const = 0;
  virtual void restore(const Archive& checkpoint) = 0;

  /// The files of the case that this part of a series does not depend on, so that they may be repaired meanwhile.
  virtual std::set<std::filesystem::path> spared_files() const { return {}; }
  /// Takes over the next items from the last checkpoint of their part. Returns the names of their result files.
  virtual std::vector<std::string> take_part(const Archive& /*checkpoint*/) { throw InputError("this is no series"); }

  /// Writes the results so far in the field's own formats, and returns the key figures for summary.json.
  /// `frame` is a capture of this moment, and all saved frames are on the disk.
  virtual Value write_results(const Scene& scene, const Frame& frame) = 0;
};

/// Something that is made in setting a case up, and can be saved without a run.
struct Export {
  std::string name;                     ///< "mesh"
  std::vector<std::string> extensions;  ///< one for each format, without the dot
  /// The file's extension picks the format. Any thread may call it.
  std::function<void(const std::filesystem::path&)> write;
};

/// A case as it looks before it runs.
struct Preview {
  std::shared_ptr<FrameSource> source;  ///< null if not even the data could be read
  std::vector<Problem> problems;        ///< empty if the case can run; includes `Case::problems`
  std::vector<LogEntry> notes;          ///< what was read, and what was assumed
  std::size_t device_bytes = 0;         ///< the memory that a run will need
  std::optional<Export> product;

  /// Does `work`, and notes its InputError if there is no problem yet: with faulty values left out, more would mislead.
  template <class Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (const InputError& error) {
      if (problems.empty()) problems.push_back({error.key(), error.what()});
    }
  }
};

/// Previews one case after another, and reads data again only when it has changed. One thread at a time may use it.
class Previewer {
 public:
  virtual ~Previewer() = default;
  /// Faults of the case are returned, not thrown.
  virtual Preview preview(const Case& the_case, Device device) = 0;

  /// Called again and again during long work, such as meshing, with the name of its stage. It may throw `Cancelled`.
  std::function<void(const std::string&)> on_stage = [](const std::string&) {};
};

struct Example {
  std::string name;  ///< "hydro-dam-break"
  std::string title;
  std::string description;
  /// Writes the example's data into a folder, and returns the text of its case file.
  std::function<std::string(const std::filesystem::path&)> generate;
};

struct Measurement {
  double value = 0;
  std::string unit;
  std::string note;  ///< the size, and the check that the result is right
};

struct Benchmark {
  std::string name;
  /// Writes the input into a scratch folder, and returns the text of the case file at the size for the device.
  std::function<std::string(const std::filesystem::path&, Device)> generate;
  std::function<Measurement(const Case&, Device)> measure;
};

/// What the application knows about one solver.
class SolverType {
 public:
  virtual ~SolverType() = default;

  /// "Shallow water"
  virtual std::string title() const = 0;
  virtual const Schema& schema() const = 0;
  virtual std::vector<Example> examples() const = 0;
  virtual std::vector<Benchmark> benchmarks() const = 0;

  /// The usual extensions of its data files, without the dot.
  virtual std::vector<std::string> data_extensions() const = 0;
  /// A case around a data file, or nothing if the file is not for this solver. May read the file.
  virtual std::optional<Case> case_for(const std::filesystem::path& data_file) const = 0;
  /// Whether it takes files that may be meant for others, such as any raster. It is then asked last.
  virtual bool is_catch_all() const { return false; }

  virtual std::unique_ptr<Previewer> previewer() const = 0;
  /// Whether the long work of previewing one case also serves the other.
  virtual bool shares_preparation(const Case& /*first*/, const Case& /*second*/) const { return true; }
  /// How many independent items a valid case has, among which a batch can divide it. Opens its files.
  virtual std::size_t count_items(const Case& /*the_case*/) const { return 1; }
  /// `the_case` is valid.
  virtual std::unique_ptr<Solver> start(const Case& the_case, const RunContext& context) const = 0;
};

}  // namespace fieldscope
