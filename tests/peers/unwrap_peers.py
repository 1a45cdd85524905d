"""Scores and times Fieldscope, SNAPHU and whirlwind on the same scenes, one after the other, on the CPU.

Usage: PYTHONPATH=../shared/tools/insar python unwrap_peers.py PATH/TO/fieldscope-cli [OPTIONS]
It needs the conda-forge packages gdal, scipy and snaphu, and whirlwind-insar from PyPI.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
from make_scene import KINDS, Scene, make_scene
from numpy.typing import NDArray
from osgeo import gdal, gdal_array
from score import score

Phase: TypeAlias = NDArray[np.float32]
Samples: TypeAlias = NDArray[np.complex64]
Timed: TypeAlias = tuple[Phase, float]


def goldstein(samples: Samples, side: int = 16) -> Samples:
    """With an alpha of 1, and windows that overlap by half."""
    half = side // 2
    padded = np.pad(samples, [(half, half + -size % half) for size in samples.shape])
    taper = np.outer(*[np.sin(np.pi * (np.arange(side) + 0.5) / side)] * 2)
    filtered = np.zeros_like(padded)
    for row in range(0, padded.shape[0] - half, half):
        for column in range(0, padded.shape[1] - half, half):
            window = np.s_[row : row + side, column : column + side]
            spectrum = np.fft.fft2(padded[window] * taper)
            filtered[window] += np.fft.ifft2(spectrum * np.abs(spectrum)) * taper
    return filtered[half : half + samples.shape[0], half : half + samples.shape[1]]


def snaphu_on(samples: Samples, coherence: Phase, looks: int) -> Phase:
    import snaphu

    return np.asarray(snaphu.unwrap(samples, coherence, nlooks=looks, cost="smooth", init="mst")[0])


def whirlwind_on(samples: Samples, coherence: Phase, looks: int) -> Phase:
    import whirlwind

    return np.asarray(whirlwind.unwrap(samples, coherence, nlooks=looks)[0])


def run_peer(unwrap: Callable[[Samples, Phase, int], Phase], filtered: bool, scene: Scene, looks: int) -> Timed:
    """From memory to memory. The filter is not timed, and the unfiltered phase is snapped to its result."""
    samples = goldstein(scene.interferogram) if filtered else scene.interferogram
    start = time.perf_counter()
    guide = unwrap(samples, scene.coherence, 9 * looks)
    seconds = time.perf_counter() - start
    phase = np.angle(scene.interferogram)
    return phase + 2 * np.pi * np.rint((guide - phase) / (2 * np.pi)), seconds


def run_fieldscope(program: str, scene: Scene, _looks: int) -> Timed:
    """From file to file, with the start of the program."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for layer in ("interferogram", "coherence"):
            gdal_array.SaveArray(getattr(scene, layer), str(folder / f"{layer}.tif")).Close()
        (folder / "case.toml").write_text("""
            format = 1
            solver = "unwrap"
            input = { interferogram = "interferogram.tif", coherence = "coherence.tif" }
            """)
        start = time.perf_counter()
        subprocess.run([program, "run", folder / "case.toml", "--device", "cpu"], check=True, capture_output=True)
        seconds = time.perf_counter() - start
        return gdal_array.LoadFile(str(folder / "case-results/unwrapped.tif")), seconds


def main() -> None:
    gdal.UseExceptions()
    peers = {"snaphu": snaphu_on, "whirlwind": whirlwind_on}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--size", type=int, nargs=2, default=(1024, 1024), metavar=("ROWS", "COLUMNS"))
    parser.add_argument("--looks", type=int, default=5)
    parser.add_argument("--seeds", type=int, nargs=2, default=(9001, 9005), metavar=("FIRST", "LAST"))
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--peers", nargs="*", choices=peers, default=peers)
    parser.add_argument("--goldstein", action="store_true", help="also run each peer on the filtered interferogram")
    options = parser.parse_args()

    programs = {"fieldscope": partial(run_fieldscope, options.program)}
    for peer in options.peers:
        programs[peer] = partial(run_peer, peers[peer], False)
        if options.goldstein:
            programs[f"{peer}, filtered"] = partial(run_peer, peers[peer], True)

    for kind in options.kinds:
        figures: dict[str, list[tuple[float, float, float]]] = {name: [] for name in programs}
        for seed in range(options.seeds[0], options.seeds[1] + 1):
            scene = make_scene(kind, tuple(options.size), seed, options.looks)
            for name, run in programs.items():
                phase, seconds = run(scene, options.looks)
                shares = score(phase, scene)
                figures[name].append((100 * shares["global"], 100 * shares["per_island"], seconds))
        for name, rows in figures.items():
            mean, median, least = np.mean(rows, axis=0), np.median(rows, axis=0), np.min(rows, axis=0)
            print(
                f"{kind:<11} {name:<20} global: mean {mean[0]:6.2f}, median {median[0]:6.2f}, least {least[0]:6.2f}  "
                f"per island: mean {mean[1]:6.2f}, least {least[1]:6.2f}  {median[2]:6.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
