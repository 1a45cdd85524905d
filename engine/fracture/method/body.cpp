#include "engine/fracture/method/body.h"

#include <algorithm>

#include "engine/fracture/method/stiffnesses.h"
#include "engine/run/stored.h"

namespace fieldscope::fracture {
namespace {

Index states_of(const Model& model) {
  const Bonds& bonds = model.bonds;
  return bonds.stencil.empty() ? std::ssize(bonds.links) : std::ssize(model.places) * bonds.rows.front().length;
}

bool softens(const Model& model) {
  return std::ranges::any_of(model.kinds, [](const Kind& kind) { return kind.onset < kind.critical; });
}

}  // namespace

Body::Body(const Executor& exec, const Model& model)
    : model_(model),
      states_(states_of(model)),
      places_(exec, model.places),
      kind_of_(exec, model.kind_of),
      kinds_(exec, model.kinds),
      rows_(exec, model.bonds.rows),
      links_(exec, model.bonds.links),
      own_(exec, links_.size()),
      rest_(exec, model.rest_strains.empty() ? 0 : links_.size()),
      order_(exec, model.bonds.order),
      intact_(exec, model.bonds.intact),
      integrity_(exec, std::vector<float>(softens(model) ? states_ : 0, 1)),
      released_(exec, model.places.size()),
      view_{.count = static_cast<int>(model.places.size()),
            .dimension = model.dimension,
            .stride = model.bonds.stride,
            .shares_rows = !model.bonds.stencil.empty(),
            .places = places_.data(),
            .kind_of = kind_of_.data(),
            .kinds = kinds_.data(),
            .rows = rows_.data(),
            .links = links_.data(),
            .own = own_.data(),
            .rest = rest_.data(),
            .order = order_.data(),
            .intact = intact_.data(),
            .integrity = integrity_.data(),
            .released = released_.data()} {
  weigh_bonds(*this, links_.data(), own_.data(), rest_.data());
  if (!exec.device().is_cuda()) {
    bundles_ = Bundles::of(model);
  } else if (view_.shares_rows && model.bonds.mapping == Mapping::particle && terms() != Terms::any) {
    const Lines lines = Lines::of(model, links_.download());
    lines_ = Buffer<Lines::Line>(exec, lines.all);
    line_row_of_ = Buffer<std::int32_t>(exec, lines.row_of);
  }
}

bool Body::is_state_based() const {
  return std::ranges::any_of(model_.kinds, [](const Kind& kind) { return kind.bulk_share != 0; });
}

Terms Body::terms() const {
  if (view_.rest != nullptr || view_.integrity != nullptr) return Terms::any;
  return is_state_based() ? Terms::pressure : Terms::none;
}

void Body::save(Archive& checkpoint) const {
  const Saving save{checkpoint};
  save("intact", intact_);
  save("integrity", integrity_);
  save("released", released_);
}

void Body::restore(const Archive& checkpoint) {
  const Restoring restore{checkpoint};
  restore("intact", intact_);
  restore("integrity", integrity_);
  restore("released", released_);
}

void copy(const Executor& exec, Vectors<double> to, Vectors<double> from) {
  exec.copy(to.data, from.data, Vectors<double>::size(from.count) * sizeof(double));
}

}  // namespace fieldscope::fracture
