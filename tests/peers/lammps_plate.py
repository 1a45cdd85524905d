"""Times LAMMPS's bond-based peridynamics and then Fieldscope's on one notched plate of glass, pulled apart.

Usage: python lammps_plate.py PATH/TO/fieldscope-cli [CORES]
It needs `lmp` with the PERI package, and for several cores `mpirun`.
Both programs take the same steps in double precision, with contact.
"""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SIZE = (100, 50, 22)  # particles, 1 mm apart
YOUNG, DENSITY, CRITICAL_STRETCH = 72e9, 2440, 7e-4
HORIZON = 3.015e-3
SPEED = 10  # of the two edges, in m/s
STEP, STEPS = 1e-7, 200

LAMMPS_CASE = f"""
units si
boundary s s s
atom_style peri
atom_modify map array
neighbor 0.001 bin
lattice sc 0.001 origin 0.5 0.5 0.5
region plate block 0 {SIZE[0]} 0 {SIZE[1]} 0 {SIZE[2]}
create_box 1 plate
create_atoms 1 region plate
region notch block INF {SIZE[0] // 5} {SIZE[1] // 2 - 2} {SIZE[1] // 2 + 2} INF INF
delete_atoms region notch
region upper block INF INF {SIZE[1] - 5} INF INF INF
region lower block INF INF INF 5 INF INF
pair_style peri/pmb
pair_coeff * * {12 * YOUNG / (math.pi * HORIZON**4)} {HORIZON} {CRITICAL_STRETCH} 0
set group all density {DENSITY}
set group all volume 1e-9
group upper region upper
group lower region lower
velocity upper set 0 {SPEED} 0 units box
velocity lower set 0 {-SPEED} 0 units box
fix move all nve
timestep {STEP}
run {STEPS}
"""

OWN_CASE = f"""
format = 1
solver = "fracture"
body.spacing = 0.001
solids = [{{ min = [0, 0, 0], max = {[count / 1000 for count in SIZE]} }}]
holes = [{{ min = [0, {(SIZE[1] // 2 - 2) / 1000}], max = [{SIZE[0] // 5 / 1000}, {(SIZE[1] // 2 + 2) / 1000}] }}]
materials = [{{ young_modulus = {YOUNG}, density = {DENSITY}, critical_stretch = {CRITICAL_STRETCH} }}]
analysis = {{ end = {STEP * STEPS}, time_step = {STEP} }}
output = {{ frames = 1, rows = 1, vtk = false }}

[[loads]]
name = "upper"
type = "initial_velocity"
min = [0, {(SIZE[1] - 5) / 1000}]
max = [1, 1]
y = {SPEED}

[[loads]]
name = "lower"
type = "initial_velocity"
min = [0, 0]
max = [1, 0.005]
y = {-SPEED}
"""


def time_lammps(folder: Path, cores: int) -> float:
    """Returns bonds a second."""
    (folder / "plate.in").write_text(LAMMPS_CASE)
    launcher = ["mpirun", "--oversubscribe", "-n", str(cores)] if cores > 1 else []
    command = [*launcher, "lmp", "-in", "plate.in"]
    log = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    bonds = int(re.findall(r"total # of bonds = (\d+)", log)[0])
    return bonds * STEPS / float(re.findall(r"Loop time of ([\d.]+)", log)[0])


def time_fieldscope(program: str, folder: Path, cores: int) -> float:
    (folder / "plate.toml").write_text(OWN_CASE)
    command = [program, "run", str(folder / "plate.toml"), "-o", str(folder / "results"), "--device", "cpu"]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"OMP_NUM_THREADS": str(cores)})
    return float(json.loads((folder / "results/summary.json").read_text())["timings"]["rate"])


if __name__ == "__main__":
    core_count = int(sys.argv[2]) if len(sys.argv) > 2 else len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as scratch:
        peer = time_lammps(Path(scratch), core_count)
        own = time_fieldscope(sys.argv[1], Path(scratch), core_count)
    print(f"LAMMPS {peer:.3g} bonds/s, Fieldscope {own:.3g}: {own / peer:.1f} times as fast")
