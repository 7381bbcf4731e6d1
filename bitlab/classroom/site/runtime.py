"""Puts Python in a site: Pyodide, the wheels, and the lock file that lists them."""

import hashlib
import json
import shutil
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from bitlab.classroom.site.downloads import PYTHON

FOLDER = "static/pyodide"
_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
_KERNEL_WHEELS = "extensions/@jupyterlite/pyodide-kernel-extension/static/pypi"
_STARTUP = f"/lib/python{PYTHON}/site-packages/bitlab/course/in_browser/startup.py"


def _short_hash(content: bytes) -> str:
    """For the name of a file that changes between builds, so that no cache serves an old one."""
    return hashlib.sha256(content).hexdigest()[:10]


def write_wheel(files: Mapping[str, bytes], folder: Path) -> Path:
    """The least that Pyodide takes for a wheel: files, and a name."""
    version = f"0+{_short_hash(b''.join(files.values()))}"
    about = f"Metadata-Version: 2.1\nName: bitlab-notebooks\nVersion: {version}\n".encode()
    path = folder / f"bitlab_notebooks-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        listed = {**files, f"bitlab_notebooks-{version}.dist-info/METADATA": about}
        for name, content in listed.items():
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # with no date
    return path


def lock_entry(wheel: Path) -> dict[str, Any]:
    name, version = wheel.name.split("-")[:2]
    with zipfile.ZipFile(wheel) as opened:
        tops = {file.split("/")[0].removesuffix(".py") for file in opened.namelist()}
    return {
        "name": name.replace("_", "-"),
        "version": version,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": [],  # each loads at the start, or when it is imported
        "install_dir": "site",
        "package_type": "package",
    }


def _carry(wheels: Iterable[Path], folder: Path) -> dict[str, Any]:
    entries = (lock_entry(Path(shutil.copy(wheel, folder))) for wheel in wheels)
    return {entry["name"]: entry for entry in entries}


def install(
    site: Path, pyodide: Path, at_start: Iterable[Path], on_demand: Iterable[Path]
) -> dict[str, Any]:
    """Add the runtime to a JupyterLite site, and return the settings of its kernel."""
    folder = site / FOLDER
    folder.mkdir(parents=True)
    for name in _FILES:
        shutil.copy(pyodide / name, folder)

    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    elsewhere = _DISTRIBUTION.format(**json.loads((pyodide / "package.json").read_bytes()))
    for entry in lock["packages"].values():
        entry["file_name"] = elsewhere + entry["file_name"]
    kernel = (w for w in (site / _KERNEL_WHEELS).glob("*.whl") if "nbextension" not in w.name)
    first = _carry([*at_start, *sorted(kernel)], folder)
    # The kernel insists on a package called jedi, which is 1.7 MB. Tab completes without it.
    first["jedi"] = first["ipykernel"] | {"name": "jedi", "imports": []}
    lock["packages"] |= first | _carry(on_demand, folder)

    content = json.dumps(lock).encode()
    lock_name = f"lock-{_short_hash(content)}.json"
    (folder / lock_name).write_bytes(content)
    return {
        "pyodideUrl": f"./{FOLDER}/pyodide.mjs",
        "loadPyodideOptions": {
            "lockFileURL": f"{FOLDER}/{lock_name}",
            "packages": list(first),
            "env": {"PYTHONSTARTUP": _STARTUP},
        },
    }
