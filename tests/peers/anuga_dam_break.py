"""Times ANUGA and Fieldscope on the same circular dam break, one after the other.

Usage: OMP_NUM_THREADS=1 python anuga_dam_break.py PATH/TO/fieldscope-cli
It needs the conda-forge package anuga.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import anuga
import numpy as np
from numpy.typing import NDArray

SQUARES = 354
SPACING = 4.0
WIDTH = SQUARES * SPACING
END = 20.0
GAUGE = (0.2 * WIDTH, 0.15 * WIDTH)


def jittered_mesh() -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    axis = np.linspace(-WIDTH / 2, WIDTH / 2, SQUARES + 1)
    nodes = np.stack(np.meshgrid(axis, axis), axis=-1)
    nodes[1:-1, 1:-1] += np.random.default_rng(1).uniform(-0.15, 0.15, (SQUARES - 1, SQUARES - 1, 2)) * SPACING
    number = np.arange((SQUARES + 1) ** 2).reshape(SQUARES + 1, -1)
    a, b, c, d = number[:-1, :-1], number[:-1, 1:], number[1:, 1:], number[1:, :-1]
    return nodes.reshape(-1, 2), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def run_anuga(nodes: NDArray[np.float64], cells: NDArray[np.int64]) -> tuple[int, float, float]:
    """Returns the steps, the seconds that they took, and the last level at the gauge."""
    domain = anuga.Domain(nodes, cells)
    domain.set_flow_algorithm("DE_ader2")
    domain.set_store(False)
    centroids = nodes[cells].mean(axis=1)
    domain.set_quantity("elevation", 0.0)
    domain.set_quantity("friction", 0.03)
    domain.set_quantity("stage", np.where(np.hypot(*centroids.T) < WIDTH / 4, 10.0, 5.0), location="centroids")
    domain.set_boundary({"exterior": anuga.Reflective_boundary(domain)})
    moments = [(time.perf_counter(), domain.number_of_steps) for _ in domain.evolve(yieldstep=END, finaltime=END)]
    level = domain.quantities["stage"].centroid_values[np.hypot(*(centroids - GAUGE).T).argmin()]
    return moments[-1][1], moments[-1][0] - moments[0][0], level


def run_fieldscope(program: str, nodes: NDArray[np.float64], cells: NDArray[np.int64]) -> tuple[int, float, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lines = ["basin", f"{len(cells)} {len(nodes)}"]
        lines += [f"{i} {x} {y} 0" for i, (x, y) in enumerate(nodes, 1)]
        lines += [f"{i} 3 {a} {b} {c}" for i, (a, b, c) in enumerate(cells + 1, 1)]
        (folder / "basin.gr3").write_text("\n".join(lines))
        (folder / "case.toml").write_text(f"""
            format = 1
            solver = "hydro"
            input.terrain = "basin.gr3"
            time.end = {END}
            output.interval = {END}
            initial.level = 5
            initial.zones = [{{ region = {{ centre = [0, 0], radius = {WIDTH / 4} }}, level = 10 }}]
            gauges = [{{ name = "gauge", position = {list(GAUGE)} }}]
            """)
        subprocess.run([program, "run", folder / "case.toml", "--device", "cpu"], check=True, capture_output=True)
        summary = json.loads((folder / "case-results/summary.json").read_text())
        *_, last = csv.DictReader((folder / "case-results/gauges.csv").read_text().splitlines())
    return summary["results"]["steps"], summary["timings"]["solver_seconds"], float(last["gauge"])


def main() -> None:
    nodes, cells = jittered_mesh()
    results = {"ANUGA": run_anuga(nodes, cells), "Fieldscope": run_fieldscope(sys.argv[1], nodes, cells)}
    for name, (steps, seconds, level) in results.items():
        rate = steps * len(cells) / seconds
        print(f"{name:<11} {rate:.3g} cell steps/s, {steps} steps in {seconds:.2f} s, level {level:.4f} m")


if __name__ == "__main__":
    main()
