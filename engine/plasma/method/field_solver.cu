#include "engine/plasma/method/circuits.h"
#include "engine/plasma/method/field_solver.h"
#include "engine/plasma/method/inverse.h"

namespace fieldscope::plasma {
namespace {

struct GivenCharge {
  const double* charges;

  FS_HOST_DEVICE double operator()(int node, bool /*once*/) const { return charges[node]; }
};

struct ReadSolution {
  Solution solution;
  double* potentials;

  FS_HOST_DEVICE void operator()(Index node) const { potentials[node] = solution(static_cast<int>(node)); }
};

/// All charge on a node. It notes the part that is not on a surface.
struct PlasmaCharge {
  const Species* species;
  int species_count;
  const Word* counts;
  int nodes;
  double unit_charge;
  const double* fixed;
  const Word* surface_counts;
  double* space_charge;

  FS_HOST_DEVICE double operator()(int node, bool once) const {
    const double given = fixed[node];
    const Word stuck = surface_counts[node];
    double charges = 0;
    for (int kind = 0; kind < species_count; ++kind)
      charges += species[kind].kind.charge * particles_in(counts[Index{kind} * nodes + node]);
    const double in_space = given + unit_charge * charges;
    const double on_surface = unit_charge * particles_in(stuck);
    if (once) space_charge[node] = in_space;
    return in_space + on_surface;
  }
};

struct Potential {
  static constexpr int count = 7;

  Solution grounded;
  const int* driven;
  int driven_count;
  const double* unit_solutions;
  const ElectrodeState* states;

  /// At several nodes together, so that no load waits for another.
  FS_HOST_DEVICE std::array<double, count> operator()(const std::array<int, count>& nodes) const {
    std::array<double, count> sums;
    unrolled<count>([&](int i) { sums[i] = grounded(nodes[i]); });
    for (int k = 0; k < driven_count; ++k) {
      const double* unit = unit_solutions + Index{k} * grounded.lines.domain.node_count();
      unrolled<count>([&](int i) { sums[i] += states[driven[k]].voltage * unit[nodes[i]]; });
    }
    return sums;
  }
};

/// E = -∇φ on each node, which each species then takes into the mean for its next push.
struct FindField {
  static constexpr int resident_blocks = 2;

  Domain domain;
  Potential potential;
  const std::array<Slope, 2>* slopes;
  const double* space_charge;
  const double* gas_areas;
  double weight;
  const Clock* clock;
  const Species* species;
  Word* counts;
  Sheet sheet;
  double* values;
  Planar* field;

  FS_HOST_DEVICE void operator()(Index i) const {
    const auto node = static_cast<int>(i);
    const std::array<Slope, 2> stencils = slopes[node];
    std::array<int, Potential::count> nodes{node};
    unrolled<2>([&](int axis) {
      const Index2 centre = domain.node_at(stencils[axis].node);
      unrolled<3>([&](int k) { nodes[1 + 3 * axis + k] = domain.index(centre + Index2{1 - axis, axis} * (k - 1)); });
    });
    const Point charges{space_charge[stencils[0].node], space_charge[stencils[1].node]};
    const double area = gas_areas[node];
    const bool stalled = clock->stalled;
    const std::array potentials = potential(nodes);
    if (stalled) return;
    const auto component = [&](int axis, double charge) {
      const Slope& slope = stencils[axis];
      return slope.behind * potentials[1 + 3 * axis] + slope.here * potentials[2 + 3 * axis] +
             slope.ahead * potentials[3 + 3 * axis] + slope.charge * charge;
    };
    const Planar electric{component(0, charges.x), component(1, charges.y)};
    const double density_of_one = area > 0 ? weight / area : 0;
    field[node] = electric;
    values[sheet.at(Sheet::potential, node)] = potentials[0];
    values[sheet.at(Sheet::field_x, node)] = electric.x;
    values[sheet.at(Sheet::field_y, node)] = electric.y;

    for (int kind = 0; kind < sheet.species; ++kind) {
      const Kind own = species[kind].kind;
      const int age = species[kind].next_age;
      Planar* const means = species[kind].field;
      Word& count = counts[Index{kind} * sheet.places + node];
      values[sheet.at(Sheet::density(kind), node)] = density_of_one * particles_in(count);
      if (age == own.subcycle - 1) count = 0;
      if (own.subcycle == 1) continue;
      const Point mean = (age == 0 ? Point{} : widened(means[node])) + widened(electric) * (1.0 / own.subcycle);
      means[node] = {mean.x, mean.y};
    }
  }
};

/// Where all electrodes are grounded, the field need not wait for the circuits. The first team closes them.
struct FindFieldBesideCircuits {
  static constexpr int threads = CloseCircuitsAndStep::threads;
  static constexpr int teams_per_multiprocessor = FindField::resident_blocks;
  using Scratch = CloseCircuitsAndStep::Scratch;

  CloseCircuitsAndStep circuits;
  FindField field;

  FS_HOST_DEVICE void operator()(Index team, Scratch& scratch) const {
    if (team == 0) circuits(team, scratch);
    const Index first = (team - 1) * threads;
    const Index count = team == 0 ? 0 : smaller<Index>(threads, field.domain.node_count() - first);
    Team::for_each_in_turn(static_cast<int>(count), [&](int i) { field(first + i); });
  }
};

struct NodeEnergy {
  const double* potentials;
  const double* space_charge;
  const Word* surface_counts;
  double unit_charge;

  FS_HOST_DEVICE double operator()(Index node) const {
    return (space_charge[node] + unit_charge * particles_in(surface_counts[node])) * potentials[node] / 2;
  }
};

double unit_charge_of(const Model& model) { return model.space_charge ? elementary_charge * model.weight : 0; }

}  // namespace

FieldSolver::FieldSolver(const Executor& exec, const Model& model, const std::function<void()>& between_solutions)
    : exec_(exec),
      model_(model),
      poisson_(std::make_unique<Poisson>(exec, model.domain, model.field, between_solutions)),
      slopes_(exec, model.field.slopes),
      fixed_charge_(exec, model.field.fixed_charge),
      gas_areas_(exec, model.field.gas_areas),
      electrodes_(exec, model.field.electrodes),
      terms_(exec, model.field.terms),
      harmonics_(exec, model.field.harmonics),
      tables_(exec, model.tables),
      field_(exec, model.domain.node_count()),
      space_charge_(exec, field_.size()),
      surface_counts_(exec, field_.size()),
      states_(exec, electrodes_.size()),
      waveforms_(exec, electrodes_.size() * model.phases.count) {
  prepare_circuits();
}

FieldSolver::~FieldSolver() = default;

// A volt on an electrode acts on the free nodes beside it like the charges that its gauge weighs their potentials by.
std::vector<double> FieldSolver::unit_solution(int electrode) {
  const FieldModel& model = model_.field;
  std::vector<double> values(field_.size());
  const Stretch links = model.electrodes[electrode].charge.potential;
  for (int k = links.first; k < links.end(); ++k) values[model.terms[k].node] -= model.terms[k].weight;
  Buffer<double> on_device(exec_, values);
  poisson_->solve(GivenCharge{on_device.data()});
  exec_.for_each("plasma.read_solution", std::ssize(values), ReadSolution{poisson_->solution(), on_device.data()});
  values = on_device.download();
  for (std::size_t node = 0; node < values.size(); ++node) values[node] += model.owners[node] == electrode ? 1 : 0;
  return values;
}

void FieldSolver::prepare_circuits() {
  const FieldModel& model = model_.field;
  const int count = static_cast<int>(model.electrodes.size());
  std::vector<int> driven;
  std::vector<double> solutions;
  std::vector<double> capacitances(count * count);
  std::vector<double> equations(count * count);  // by columns
  for (int j = 0; j < count; ++j) {
    const Electrode& own = model.electrodes[j];
    equations[j * count + j] = own.rule == Electrode::Rule::direct ? 1 : own.capacitance;
    if (own.grounded) continue;
    const std::vector unit = unit_solution(j);
    const auto reading = [&](const Gauge& gauge) {
      double sum = 0;
      for (int k = gauge.potential.first; k < gauge.potential.end(); ++k)
        sum += model.terms[k].weight * unit[model.terms[k].node];
      return sum;
    };
    for (int i = 0; i < count; ++i) {
      const Electrode& other = model.electrodes[i];
      capacitances[i * count + j] = reading(other.charge);
      equations[j * count + i] += reading(other.rule == Electrode::Rule::charged ? other.charge : other.regulated);
    }
    driven.push_back(j);
    Stretch::added(solutions, unit);
  }
  driven_ = Buffer<int>(exec_, driven);
  unit_solutions_ = Buffer<double>(exec_, solutions);
  capacitances_ = Buffer<double>(exec_, capacitances);
  gains_ = Buffer<double>(exec_, transposed_inverse(equations, count));
}

void FieldSolver::update(const Turnover& turnover, double* sheet) {
  const Domain& domain = model_.domain;
  const double unit_charge = unit_charge_of(model_);
  poisson_->solve(PlasmaCharge{turnover.species, model_.species(), turnover.counts, domain.node_count(), unit_charge,
                               fixed_charge_.data(), surface_counts_.data(), space_charge_.data()});
  const CloseCircuitsAndStep circuits{static_cast<int>(electrodes_.size()),
                                      electrodes_.data(),
                                      terms_.data(),
                                      harmonics_.data(),
                                      tables_.data(),
                                      gains_.data(),
                                      capacitances_.data(),
                                      poisson_->solution(),
                                      space_charge_.data(),
                                      model_.step,
                                      elementary_charge * model_.weight,
                                      model_.phases,
                                      states_.data(),
                                      waveforms_.data(),
                                      turnover};
  const Potential potential{poisson_->solution(), driven_.data(), static_cast<int>(driven_.size()),
                            unit_solutions_.data(), states_.data()};
  const FindField field{
      domain,        potential,      slopes_.data(),   space_charge_.data(), gas_areas_.data(),
      model_.weight, turnover.clock, turnover.species, turnover.counts,      {domain.node_count(), model_.species()},
      sheet,         field_.data()};
  if (driven_.size() == 0) {
    exec_.for_each_tile("plasma.field", 2 + domain.node_count() / FindFieldBesideCircuits::threads,
                        FindFieldBesideCircuits{circuits, field});
    return;
  }
  exec_.for_each_tile("plasma.circuits", 1, circuits);
  exec_.for_each("plasma.field", domain.node_count(), field);
}

double FieldSolver::energy(const double* sheet) const {
  double sum = exec_.reduce("plasma.field_energy", model_.domain.node_count(), 0.0,
                            NodeEnergy{sheet, space_charge_.data(), surface_counts_.data(), unit_charge_of(model_)},
                            std::plus{});
  for (const ElectrodeState& electrode : electrodes()) sum += electrode.charge * electrode.voltage / 2;
  return sum;
}

}  // namespace fieldscope::plasma
