"""Collects the licences of conda packages: notices.py ENVIRONMENT FOLDER PACKAGE..."""

import json
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    licence: str
    files: tuple[str, ...]  # relative to the environment
    info: Path  # its metadata, in the client's cache


def installed_packages(environment: Path) -> dict[str, Package]:
    records = (json.loads(file.read_text()) for file in environment.glob("conda-meta/*.json"))
    return {
        record["name"]: Package(
            name=record["name"],
            version=record["version"],
            build=record["build"],
            licence=record.get("license", ""),
            files=tuple(record["files"]),
            info=Path(record["extracted_package_dir"], "info"),
        )
        for record in records
    }


def write_notices(packages: Iterable[Package], folder: Path) -> None:
    """Writes a table of the packages, and a folder for each with the licence texts that it carries."""
    folder.mkdir(parents=True)
    rows = ["| Package | Version | Build | Licence | Home |", "|---|---|---|---|---|"]
    for package in sorted(packages, key=lambda package: package.name):
        home = json.loads((package.info / "about.json").read_text()).get("home", "")
        rows.append(f"| {package.name} | {package.version} | {package.build} | {package.licence} | {home} |")
        if (package.info / "licenses").exists():
            shutil.copytree(package.info / "licenses", folder / package.name)
    (folder / "README.md").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    installed = installed_packages(Path(sys.argv[1]))
    write_notices((installed[name] for name in sys.argv[3:]), Path(sys.argv[2]))
