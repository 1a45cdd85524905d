#include <algorithm>

#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {

void add_circuits(Setup& setup) {
  Model& model = setup.model;
  for (Electrode& electrode : model.field.electrodes) {
    const DriveSettings& drive = setup.settings.walls[electrode.wall].drive;
    electrode.rule = drive.circuit == Circuit::direct ? Electrode::Rule::direct : Electrode::Rule::charged;
    electrode.leaks = drive.circuit == Circuit::resistor;
    electrode.capacitance =
        (electrode.leaks ? model.step / drive.resistance : drive.capacitance) / setup.settings.domain.depth;
    electrode.table = Stretch::added(model.tables, drive.voltage);
    electrode.repeats = drive.repeats;
    std::vector<Harmonic> harmonics(drive.waves.size());
    std::ranges::transform(drive.waves, harmonics.begin(), [&](const Wave& wave) {
      return Harmonic{wave.amplitude, wave.frequency * model.step, wave.phase / 360};
    });
    electrode.harmonics = Stretch::added(model.field.harmonics, harmonics);
    electrode.grounded = drive.circuit == Circuit::direct && harmonics.empty() &&
                         std::ranges::count(drive.voltage, 0, &SeriesPoint::value) == std::ssize(drive.voltage);
  }
  const auto floats = [](const Electrode& electrode) {
    return electrode.rule == Electrode::Rule::charged && electrode.capacitance == 0;
  };
  if (!model.field.electrodes.empty() && std::ranges::all_of(model.field.electrodes, floats)) {
    throw InputError("all electrodes float, so nothing fixes the potential",
                     setup.settings.walls[model.field.electrodes.front().wall].key + ".circuit");
  }
}

}  // namespace fieldscope::plasma
