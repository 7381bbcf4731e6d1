"""Fetches the pinned packages with pip and npm, so that their settings and caches apply."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tomllib
from collections.abc import Sequence
from pathlib import Path

from bitlab.errors import CourseError

PINS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("pins.toml").read_text(encoding="utf-8")
)
PYTHON = "3.14"  # as in the pinned Pyodide
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "win_amd64")  # the hashes choose between them
_QUOTED_LINES = 8


def run(command: Sequence[str | Path], folder: Path, failure: str) -> str:
    """A program's output. If it fails, the error says `failure` and quotes its last words."""
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        said = (done.stderr.strip() or done.stdout).splitlines()[-_QUOTED_LINES:]
        raise CourseError("\n  ".join([f"{failure}, so nothing was written. It said:", *said]))
    return done.stdout


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def wheels(folder: Path) -> dict[str, list[Path]]:
    """Download the wheels into `folder`, and return those of each group of pins."""
    groups = {group: pins for group, pins in PINS.items() if group != "npm"}
    lines = [f"{pin} --hash=sha256:{h}" for pins in groups.values() for pin, h in pins.items()]
    (folder / "wheels.txt").write_text("\n".join(lines), encoding="utf-8")
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-input", "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version={PYTHON}", "--require-hashes"]
    command += [*(f"--platform={platform}" for platform in _PLATFORMS), "-r", "wheels.txt"]
    run(command, folder, "pip could not download the site's Python packages")
    by_hash = {_sha256(wheel): wheel for wheel in folder.glob("*.whl")}
    return {group: [by_hash[h] for h in pins.values()] for group, pins in groups.items()}


def npm_packages(folder: Path) -> dict[str, Path]:
    """Download and unpack the npm packages in `folder`, and return the folder of each."""
    npm = shutil.which("npm")
    if not npm:
        raise CourseError("a site's Python runtime is fetched with npm. Install Node.js first.")
    packed = run([npm, "pack", "--json", *PINS["npm"]], folder, "npm could not download Pyodide")
    found = {}
    for package in json.loads(packed):
        archive = folder / package["filename"]
        if _sha256(archive) != PINS["npm"][package["id"]]:
            raise CourseError(
                f"the {package['id']} that npm fetched does not have the pinned hash, so no site "
                "was written. Check npm's registry setting."
            )
        with tarfile.open(archive) as opened:
            opened.extraction_filter = getattr(tarfile, "data_filter", None)  # new in 3.11.4
            opened.extractall(folder / package["name"])
        found[package["name"]] = folder / package["name"] / "package"
    return found
