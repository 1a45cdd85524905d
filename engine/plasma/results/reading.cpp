#include "engine/plasma/results/reading.h"

namespace fieldscope::plasma {

Reading Reading::of(const Plasma& plasma, const Survey& blocks) {
  Reading reading{plasma.step(),
                  plasma.field().energy(plasma.observer().latest()),
                  {},
                  plasma.flows(),
                  plasma.field().electrodes()};
  for (int kind = 0; kind < blocks.sheet.species; ++kind) reading.species.push_back(blocks.moments(kind));
  return reading;
}

void Reading::save(Archive& checkpoint, const std::string& name) const {
  checkpoint.put(name, std::vector{static_cast<double>(step), field_energy});
  checkpoint.put(name + "/species", species);
  checkpoint.put(name + "/flows", flows);
  checkpoint.put(name + "/electrodes", electrodes);
}

Reading Reading::restore(const Archive& checkpoint, const std::string& name, const Model& model) {
  const std::vector numbers = checkpoint.get<double>(name, 2);
  return {static_cast<std::int64_t>(numbers[0]), numbers[1],
          checkpoint.get<Moments>(name + "/species", model.kinds.size()),
          checkpoint.get<Flow>(name + "/flows", model.ledger().size()),
          checkpoint.get<ElectrodeState>(name + "/electrodes", model.field.electrodes.size())};
}

Interval::Interval(const Setup& setup, const Reading& from, const Reading& to)
    : setup_(setup),
      from_(from),
      to_(to),
      ledger_(setup.model.ledger()),
      seconds_(static_cast<double>(to.step - from.step) * setup.model.step) {}

Flow Interval::collided(int process) const {
  Flow sum;
  for (int copy = 0; copy < Ledger::copies; ++copy) sum = sum + flow(ledger_.collided(process, copy));
  return sum;
}

double Interval::current(int wall, int species) const {
  return setup_.model.kinds[species].charge * elementary_charge *
         (rate(absorbed(wall, species)) - rate(emitted(wall, species)));
}

bool takes_particles(const WallSettings& wall) {
  return wall.type != WallType::periodic && (wall.type != WallType::neumann || wall.absorbs);
}

}  // namespace fieldscope::plasma
