"""Times one correlation pass by scipy.fft, and then Fieldscope's whole correlation stage, on the windows of piv-a.

Usage: python piv_scipy.py PATH/TO/fieldscope-cli
Both use all cores. The time of a pass does not depend on what the volumes hold.
"""

import re
import subprocess
import sys
import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft

VOXELS = (140, 700, 700)
WINDOW = 40
STEP = 10
SHIFT = (1, -2, 3)


def time_scipy() -> float:
    first = np.random.default_rng(1).random(VOXELS, np.float32)
    second = np.roll(first, SHIFT, (0, 1, 2))
    cube, axes = (WINDOW,) * 3, (1, 2, 3)
    windows = [sliding_window_view(volume, cube)[::STEP, ::STEP, ::STEP] for volume in (first, second)]
    start = time.perf_counter()
    for line in np.ndindex(windows[0].shape[:2]):
        a, b = (fft.rfftn(each[line], axes=axes, workers=-1) for each in windows)
        peaks = fft.irfftn(a.conj() * b, cube, axes=axes, workers=-1).reshape(len(a), -1).argmax(axis=1)
        assert (peaks == np.ravel_multi_index(SHIFT, cube, mode="wrap")).all()
    return time.perf_counter() - start


def time_fieldscope(program: str) -> float:
    report = subprocess.run([program, "bench", "piv-a", "--device", "cpu"], check=True, capture_output=True, text=True)
    return float(re.findall(r"([\d.]+) ms correlating", report.stdout)[0]) / 1000


if __name__ == "__main__":
    peer, own = time_scipy(), time_fieldscope(sys.argv[1])
    print(f"scipy.fft {peer:.1f} s, Fieldscope {own:.2f} s: {peer / own:.1f} times as fast")
