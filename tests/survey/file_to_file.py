"""Times whole runs of large cases, from file to file, and tells how much of each lies outside the solver.

Usage: python file_to_file.py PATH/TO/fieldscope-cli [--device D] [--coarser N] [ROW]...
It needs numpy. The sizes suit a large GPU; --coarser 4 suits a few cores. A ROW is the start of a row's name.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass
class Row:
    name: str
    example: str | None = None  # otherwise the benchmark of the row's name
    settings: tuple[str, ...] = ()
    prepare: Callable[[Path], None] = lambda folder: None


def valley(x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.float64]:
    """A winding valley of 3200 by 1600 m that falls to the east."""
    return 50 - x / 80 + ((y - 800 - 200 * np.sin(x / 300)) / 120) ** 2


def write_raster(folder: Path, pixel: float) -> None:
    x, y = np.meshgrid(np.arange(pixel / 2, 3200, pixel), np.arange(1600 - pixel / 2, 0, -pixel))
    valley(x, y).astype("<f4").tofile(folder / "valley.bin")
    (folder / "valley.hdr").write_text(
        f"ENVI\nsamples = {x.shape[1]}\nlines = {x.shape[0]}\nbands = 1\ndata type = 4\ninterleave = bsq\n"
        f"byte order = 0\nmap info = {{Arbitrary, 1, 1, 0, 1600, {pixel}, {pixel}}}\n"
    )


def write_soundings(folder: Path, count: int) -> None:
    x, y = np.random.default_rng(1).uniform((0, 0), (3200, 1600), (count, 2)).T
    rows = (f"{a:.2f},{b:.2f},{z:.2f}\n" for a, b, z in zip(x, y, valley(x, y), strict=True))
    (folder / "valley.csv").write_text("x,y,elevation\n" + "".join(rows))


def rows(coarser: float) -> list[Row]:
    benchmarks = ["hydro2d", "hydro3d", "unwrap", "piv-series", "plasma-mcc"]
    benchmarks += ["fracture-lattice", "fracture-list", "fracture-state"]
    cells = f"domain.cells=[{round(768 / coarser)}, {round(480 / coarser)}]"
    return [Row(name) for name in benchmarks] + [
        Row("hydro-small", "hydro-dam-break", ("time.end=1",)),
        Row(
            "hydro-dry-land",
            "hydro-dam-break",
            ("input.terrain=valley.bin", "time.end=120"),
            lambda folder: write_raster(folder, coarser),
        ),
        Row(
            "hydro-soundings",
            "hydro-dam-break",
            ("input.terrain=valley.csv", "mesh.kind=generated", f"mesh.size={5 * coarser}", "time.end=120"),
            lambda folder: write_soundings(folder, round(2e6 / coarser**2)),
        ),
        Row("hydro-coast", "hydro-tidal-bay", (f"mesh.size={25 * coarser}", "time.end=10000")),
        Row("unwrap-stack", "unwrap-volcano-stack"),
        Row("piv-polynomial", "piv-swirling-jet", ("calibration.model=polynomial",)),
        Row("plasma-dielectric", "plasma-rf-discharge", (cells, "time.step=1e-11", "time.end=3e-8")),
        Row("plasma-magnetic", "plasma-magnetic-filter", (cells, "time.step=3e-11", "time.end=1e-7")),
        Row("fracture-contact", "fracture-disc-impact", (f"body.spacing={0.00018 * coarser}", "analysis.end=5e-5")),
        Row("fracture-fatigue", "fracture-rail", (f"body.spacing={0.0005 * coarser**0.5}",)),
    ]


def disk_rate(folder: Path) -> float:
    """Bytes a second, written and synced."""
    block = os.urandom(1 << 24)
    start = time.perf_counter()
    with (folder / "probe").open("wb") as file:
        written = sum(file.write(block) for _ in range(64))
        os.fsync(file.fileno())
    return written / (time.perf_counter() - start)


def time_row(cli: str, device: str, row: Row, folder: Path, disk: float) -> str:
    source = [row.example] if row.example else [row.name, "--benchmark", "--device", device]
    subprocess.run([cli, "new", *source, folder], check=True, capture_output=True)
    row.prepare(folder)
    results = folder / "results"
    settings = [word for setting in row.settings for word in ("--set", setting)]
    start = time.perf_counter()
    run = subprocess.run(
        [cli, "run", folder / "case.toml", "-o", results, "--device", device, *settings],
        cwd=folder,
        check=False,
        capture_output=True,
        text=True,
    )
    seconds = time.perf_counter() - start
    if run.returncode != 0:
        return run.stderr.strip().splitlines()[-1]
    timings = json.loads((results / "summary.json").read_text())["timings"]
    setup, solver = timings["setup_seconds"], timings["solver_seconds"]
    written = sum(file.stat().st_size for file in results.rglob("*") if file.is_file())
    outside = max(0, seconds - solver - written / disk) / seconds
    return (
        f"{seconds:7.2f} {setup:7.2f} {solver:7.2f} {seconds - setup - solver:7.2f} {written / 1e9:7.2f} "
        f"{outside:7.0%}  {timings['rate']:.3g} {timings['rate_unit']}"
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("cli", type=os.path.abspath)
    parser.add_argument("rows", nargs="*", default=[""])
    parser.add_argument("--device", default="auto")
    parser.add_argument("--coarser", type=float, default=1)
    arguments = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder:
        disk = disk_rate(Path(folder))
    print(f"The disk takes {disk / 1e9:.2f} GB/s. 'Outside' is the time neither in the solver nor owed to the disk.")
    print(f"{'':18}  Seconds  Set-up  Solver    Rest      GB Outside  Rate")
    for row in rows(arguments.coarser):
        if row.name.startswith(tuple(arguments.rows)):
            with tempfile.TemporaryDirectory() as folder:
                print(f"{row.name:19} {time_row(arguments.cli, arguments.device, row, Path(folder), disk)}", flush=True)


if __name__ == "__main__":
    main()
