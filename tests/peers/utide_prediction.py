"""Compares a month of the tide that Fieldscope forces with UTide's prediction from the same constants.

Usage: python utide_prediction.py PATH/TO/fieldscope-cli STATION.json [START]
Needs utide. The station is one of ../shared/data/hydro/shinnecock, and START a date such as 2024-03-01.
Fieldscope's tide is read from a gauge in a pond so small that it follows its open side.
"""

import json
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from utide._ut_constants import ut_constants
from utide.astronomy import ut_astron
from utide.harmonics import FUV

MONTH = 30 * 86400
RAMP = 3600
UTIDE_NAMES = {"LAM2": "LDA2", "RHO": "RHO1", "M1": "NO1", "2MK3": "MO3"}
POND = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 100\n" + "-10 -10 -10\n" * 3
CASE = """format = 1
solver = "hydro"
input.terrain = "pond.asc"
time = {{ start = "{start}", end = {end}, ramp = {ramp} }}
initial.level = 0
friction = {{ law = "linear", rate = 0.01 }}
harmonics.enabled = false
boundaries = [{{ name = "sea", type = "level", where = "west", tide = "{station}" }}]
gauges = [{{ name = "pond", position = [60, 140] }}]
"""


def forced_tide(program: str, station: Path, start: datetime) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pond.asc").write_text(POND)
        (folder / "case.toml").write_text(CASE.format(start=start, end=MONTH, ramp=RAMP, station=station.resolve()))
        subprocess.run([program, "run", folder / "case.toml", "-o", folder / "out"], check=True, capture_output=True)
        rows = np.loadtxt(folder / "out/gauges.csv", delimiter=",", skiprows=1)
    rows = rows[rows[:, 0] > 2 * RAMP]
    return rows[:, 0], rows[:, 1]


def utide_tide(station: Path, start: datetime, seconds: NDArray[np.float64]) -> NDArray[np.float64]:
    """With UTide's nodal corrections at each time."""
    record = json.loads(station.read_text())
    constants = [each for each in record["harmonic_constituents"] if each["amplitude"] > 0]
    names = [UTIDE_NAMES.get(each["name"], each["name"]) for each in constants]
    days = start.toordinal() + (start.hour * 3600 + start.minute * 60 + seconds) / 86400
    indices = [list(ut_constants.const.name).index(name) for name in names]
    f, u, v = FUV(days, days[0], indices, record["latitude"], [False] * 4)
    lags = np.array([each["phase"] / 360 for each in constants])
    if "SA" in names:  # UTide counts it from the solar perigee, and NOAA from the equinox
        lags[names.index("SA")] -= ut_astron(days[:1])[0][5, 0]
    amplitudes = np.array([each["amplitude"] for each in constants])
    return np.asarray((f * amplitudes * np.cos(2 * np.pi * (v + u - lags))).sum(axis=1))


if __name__ == "__main__":
    date = datetime.fromisoformat(sys.argv[3] if len(sys.argv) > 3 else "2024-03-01")
    times, own = forced_tide(sys.argv[1], Path(sys.argv[2]), date)
    difference = own - utide_tide(Path(sys.argv[2]), date, times)
    largest = np.abs(difference).max()
    print(f"largest difference {1000 * largest:.1f} mm, rms {1000 * np.sqrt(np.mean(difference**2)):.1f} mm")
    sys.exit(int(largest > 0.01))
