#include "engine/unwrap/results/pair_writer.h"

#include <utility>

#include "engine/run/result_folder.h"
#include "engine/unwrap/input/wavelength.h"
#include "engine/unwrap/results/displacement.h"

namespace fieldscope::unwrap {

PairWriter::PairWriter(const Stack& stack, const DisplacementSettings& settings, const RunContext& context)
    : stack_(stack), settings_(settings), context_(context), files_(context.results.path(), stack) {}

Frame PairWriter::write(const Pair& pair, const Unwrapper& unwrapper) {
  finish();
  if (!std::exchange(claimed_, true)) claim_files();
  const Solution& solution = unwrapper.solution();
  Frame frame;
  const auto add = [&](const Product& product, const SharedRaster& raster, HostArray<float> values) {
    frame.fields[product.key] = raster;
    frame.stored_in[product.key] = files_.name_of(pair, product);
    context_.results.claim(files_.name_of(pair, product));
    writing_.push_back(std::async(std::launch::async, [this, &pair, &product, values = std::move(values)] {
      files_.write(pair, product, values);
    }));
  };
  for (const auto& [product, raster] : {std::pair{&products::residues, unwrapper.signal().residues},
                                        {&products::coherence, unwrapper.signal().coherence},
                                        {&products::reliability, solution.reliability}}) {
    add(*product, raster, download(*raster));
  }
  UnwrappedPair unwrapped{download(*solution.phase), download(*solution.components)};
  HostArray<float> displacement = displacement_for(pair, unwrapped);
  add(products::unwrapped, solution.phase, std::move(unwrapped.phase));
  add(products::components, solution.components, std::move(unwrapped.components));
  if (!displacement.empty()) {
    const auto on_device = std::make_shared<Buffer<float>>(context_.exec, displacement);
    add(products::displacement, on_device, std::move(displacement));
  }
  return frame;
}

void PairWriter::rewrite(const Pair& pair, const UnwrappedPair& corrected, Frame* shown) {
  const auto replace = [&](const Product& product, std::span<const float> values) {
    if (values.empty()) return;
    files_.write(pair, product, values);
    if (shown != nullptr) shown->fields[product.key] = std::make_shared<Buffer<float>>(context_.exec, values);
  };
  // The phase goes last: until it is replaced, a resumed run finds the same correction again.
  replace(products::displacement, displacement_for(pair, corrected));
  replace(products::unwrapped, corrected.phase);
}

void PairWriter::claim_files() const {
  std::vector<std::string> names;
  for (const Pair& pair : context_.own_items(stack_.pairs.size()).of(stack_.pairs))
    names.append_range(files_.names_of(pair, wavelength_of(pair, settings_).has_value()));
  context_.results.claim_all(names);
}

void PairWriter::finish() {
  for (std::future<void>& file : std::exchange(writing_, {})) file.get();
}

HostArray<float> PairWriter::displacement_for(const Pair& pair, const UnwrappedPair& unwrapped) const {
  const std::optional<double> wavelength = wavelength_of(pair, settings_);
  if (!wavelength) return {};
  const std::optional<float> reference = reference_phase(unwrapped.phase, unwrapped.components, stack_.grid, settings_);
  if (reference) return displacement_of(unwrapped.phase, *reference, *wavelength, settings_.positive_phase);
  context_.log.warn(pair.signal.name() +
                    " gets no displacement, for no pixel at its reference lies in a component. Move "
                    "displacement.reference to coherent ground.");
  return {};
}

}  // namespace fieldscope::unwrap
