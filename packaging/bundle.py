"""Copies Fieldscope and what it loads out of a conda environment: bundle.py ENVIRONMENT FOLDER STRIP_PROGRAM"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from notices import installed_packages, write_notices

# What is opened by name at run time, and so is unknown to the loader.
OPENED = (
    "lib/gdalplugins/*.so",
    "lib/libtbbmalloc.so.2",
    "lib/qt6/plugins/iconengines/libqsvgicon.so",
    "lib/qt6/plugins/imageformats/libqjpeg.so",
    "lib/qt6/plugins/imageformats/libqsvg.so",
    "lib/qt6/plugins/imageformats/libqtiff.so",
    "lib/qt6/plugins/platforminputcontexts/*.so",
    "lib/qt6/plugins/platforms/libqwayland.so",
    "lib/qt6/plugins/platforms/libqxcb.so",
    "lib/qt6/plugins/platformthemes/libqxdgdesktopportal.so",
    "lib/qt6/plugins/wayland-decoration-client/*.so",
    "lib/qt6/plugins/wayland-graphics-integration-client/libqt-plugin-wayland-egl.so",
    "lib/qt6/plugins/wayland-shell-integration/libxdg-shell.so",
    "lib/qt6/plugins/xcbglintegrations/*.so",
    "share/gdal/*",
    "share/proj/*",
)


def is_elf(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


def opened_files(environment: Path) -> set[Path]:
    files: set[Path] = set()
    for pattern in OPENED:
        if not (matches := set(environment.glob(pattern))):
            sys.exit(f"{environment} has no {pattern}")
        files |= matches
    return files


def loaded_libraries(environment: Path, binary: Path) -> set[Path]:
    """All but glibc's, which the system provides."""
    listing = subprocess.check_output(["/usr/bin/ldd", binary], text=True, env={})
    libraries = set()
    for name, place in re.findall(r"(\S+) => (.+?)(?: \(0x\w+\))?$", listing, re.MULTILINE):
        if Path(place).resolve().is_relative_to(environment):
            libraries.add(Path(os.path.normpath(place)))
        elif not re.match(r"lib(c|dl|m|mvec|pthread|resolv|rt|util)\.so", name):
            sys.exit(f"{binary} needs {name}, which {environment} lacks")
    return libraries


def with_system_paths(binary: bytes, environment: Path) -> bytes:
    """Turns the paths that conda wrote into a binary to /etc, /var and /usr, where fonts and keyboard maps are."""
    prefix = re.escape(bytes(environment))

    def shorten(text: re.Match[bytes]) -> bytes:
        rooted = re.sub(prefix + rb"(?=/etc|/var)", b"", text[0])
        return re.sub(prefix, b"/usr", rooted).ljust(len(text[0]), b"\0")

    return re.sub(prefix + rb"[^\0]*", shorten, binary)


def bundle(environment: Path, folder: Path, strip: str) -> None:
    packages = installed_packages(environment)
    owners = {environment / file: package for package in packages.values() for file in package.files}
    files = {environment / file for file in packages["fieldscope"].files} | opened_files(environment)
    files = files.union(*(loaded_libraries(environment, file) for file in files if is_elf(file)))

    for file in files:
        copy = folder / file.relative_to(environment)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
        if is_elf(file) and "NVIDIA" not in owners[file.resolve()].licence:  # which allows no changes
            subprocess.check_call([strip, "--strip-unneeded", copy])
            copy.write_bytes(with_system_paths(copy.read_bytes(), environment))

    bundled = {owners[file.resolve()] for file in files} - {packages["fieldscope"]}
    write_notices(bundled, folder / "share/doc/fieldscope/bundled")


if __name__ == "__main__":
    bundle(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3])
