"""Times WarpX and then Fieldscope on the benchmark `plasma-mcc`, at its size for the CPU.

Usage: python warpx_plates.py PATH/TO/fieldscope-cli [CORES]
It needs `warpx.2d`. Both programs are timed over steps 101 to 300, with the same cross sections.
"""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

CELLS, PER_CELL = 256, 96
FIRST, LAST = 100, 300

# Fieldscope's built-in helium: a threshold in eV, and 1e-20 m² against eV.
FITS: dict[str, tuple[float, Callable[[float], float]]] = {
    "elastic": (0, lambda e: 85 / (e + 10) ** 1.1),
    "excitation": (19.8, lambda e: 0.0208 * (e - 19.8) if e < 27 else 34 / (e + 200)),
    "ionization": (24.6, lambda e: 1000 * (e - 24.6) / ((e + 50) * (e + 300) ** 1.2)),
    "isotropic": (0, lambda e: 7.63 / math.sqrt(e + 1e-4)),
    "back": (0, lambda e: 10 / ((e + 5) / 1000) ** 0.15 / (1 + e / 1000) ** 0.25),
}


def species(name: str, charge: str, mass: str, temperature: float) -> str:
    spread = f"sqrt({temperature} * q_e / ({mass})) / clight"
    return f"""
{name}.charge = {charge}
{name}.mass = {mass}
{name}.injection_style = NRandomPerCell
{name}.num_particles_per_cell = {PER_CELL}
{name}.profile = constant
{name}.density = 5e16
{name}.momentum_distribution_type = gaussian
{name}.ux_th = "{spread}"
{name}.uy_th = "{spread}"
{name}.uz_th = "{spread}"
on_{name}.type = background_mcc
on_{name}.species = {name}
on_{name}.background_density = 9.64e20
on_{name}.background_temperature = 300
on_{name}.background_mass = 6.6465e-27
"""


WARPX_CASE = f"""
max_step = {LAST}
amr.n_cell = {CELLS} {CELLS}
amr.max_level = 0
amr.max_grid_size = {CELLS}
geometry.dims = 2
geometry.prob_lo = 0 0
geometry.prob_hi = {CELLS * 50e-6} {CELLS * 50e-6}
boundary.field_lo = pec periodic
boundary.field_hi = pec periodic
boundary.particle_lo = absorbing periodic
boundary.particle_hi = absorbing periodic
warpx.const_dt = 5e-12
warpx.do_electrostatic = labframe
warpx.self_fields_required_precision = 1e-6
warpx.self_fields_verbosity = 0
warpx.use_filter = 0
warpx.sort_intervals = 50
algo.particle_shape = 1
particles.species_names = electrons ions
particles.B_ext_particle_init_style = constant
particles.B_external_particle = 0 0.01 0
collisions.collision_names = on_electrons on_ions
{species("electrons", "-q_e", "m_e", 10)}
{species("ions", "q_e", "6.6465e-27", 0.026)}
on_electrons.scattering_processes = elastic excitation1 ionization
on_electrons.elastic_cross_section = elastic.dat
on_electrons.excitation1_cross_section = excitation.dat
on_electrons.excitation1_energy = 19.8
on_electrons.ionization_cross_section = ionization.dat
on_electrons.ionization_energy = 24.6
on_electrons.ionization_species = ions
on_ions.scattering_processes = elastic elastic_back
on_ions.elastic_cross_section = isotropic.dat
on_ions.elastic_back_cross_section = back.dat
"""


def time_warpx(folder: Path, environment: dict[str, str]) -> float:
    """Returns particle steps a second."""
    for name, (threshold, fit) in FITS.items():
        energies = [threshold + 0.25 * row for row in range(3000)]
        (folder / f"{name}.dat").write_text("".join(f"{e:.2f} {1e-20 * fit(e):.6e}\n" for e in energies))
    (folder / "inputs").write_text(WARPX_CASE)
    log = subprocess.run(
        ["warpx.2d", "inputs"], cwd=folder, env=environment, check=True, capture_output=True, text=True
    )
    seconds = [float(found) for found in re.findall(r"This step = ([\d.e+-]+) s", log.stdout)]
    return 2 * CELLS**2 * PER_CELL * (LAST - FIRST) / sum(seconds[FIRST:LAST])


def time_fieldscope(program: str, environment: dict[str, str]) -> float:
    command = [program, "bench", "plasma-mcc", "--device", "cpu", "--json"]
    return float(
        json.loads(subprocess.run(command, env=environment, check=True, capture_output=True).stdout)[0]["value"]
    )


if __name__ == "__main__":
    cores = os.environ | {"OMP_NUM_THREADS": sys.argv[2] if len(sys.argv) > 2 else str(len(os.sched_getaffinity(0)))}
    with tempfile.TemporaryDirectory() as scratch:
        peer = time_warpx(Path(scratch), cores)
    own = time_fieldscope(sys.argv[1], cores)
    print(f"WarpX {peer:.3g} particle steps/s, Fieldscope {own:.3g}: {own / peer:.1f} times as fast")
