"""The sandbox for any system: Pyodide, which is Python as WebAssembly, run by Deno.

Deno gives a program no files, network or processes unless it is told to.
"""

import hashlib
import json
import os
import shutil
import sys
import tempfile
import zipfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from bitlab.classroom.grading.sandbox.launch import ENVIRONMENT, EXERCISES, PACKAGE, SERVE, Launch
from bitlab.classroom.site import downloads
from bitlab.errors import CourseError

# The browser edition's Pyodide, and the hash of these files of it, one after another.
_PYODIDE = next(pin for pin in downloads.PINS["npm"] if pin.startswith("pyodide@"))
_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json".split()
_SHA256 = "8545dca6c58d36f0a5f02bb5ef3c09c5cfd11cade21aa26e63a128390c02926f"


def is_installed() -> bool:
    return bool(find_spec("deno") and find_spec("pip"))


def launch() -> Launch:
    from deno import find_deno_bin

    deno = find_deno_bin()
    version = hashlib.sha256(json.dumps(downloads.PINS).encode()).hexdigest()[:10]
    runtime = user_cache_path("bitlab", ensure_exists=True) / f"pyodide-{version}"
    if not runtime.exists():
        _download(deno, runtime)
    readable = [runtime, PACKAGE, EXERCISES]
    allowed = ",".join(str(path).replace(",", ",,") for path in (*readable, "."))
    command = [deno, "run", "--no-prompt", "--no-remote", "--no-npm", "--no-config"]
    command += ["--no-code-cache", f"--allow-read={allowed}"]
    command += [str(Path(__file__).with_name("portable.mjs")), str(runtime), str(PACKAGE)]
    command += [str(EXERCISES), json.dumps(ENVIRONMENT), SERVE]
    windows = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}

    def environment(folder: Path) -> dict[str, str]:
        # Deno's own files go in the folder too, where their size is watched.
        own = dict.fromkeys(["DENO_DIR", "HOME", "TMPDIR", "TEMP", "TMP"], str(folder / ".deno"))
        return windows | own | {"NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1"}

    return Launch("in the portable sandbox", command, environment, readable)


def _download(deno: str, runtime: Path) -> None:
    print(f"Downloading the sandbox's Python to {runtime}. This is done once.", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=runtime.parent, ignore_cleanup_errors=True) as temporary:
        scratch, draft = Path(temporary), Path(temporary, "runtime")
        command = [deno, "cache", "--no-config", "--node-modules-dir=auto", f"npm:{_PYODIDE}"]
        downloads.run(command, scratch, "Deno could not download Pyodide")
        files = [scratch / "node_modules" / "pyodide" / name for name in _FILES]
        if hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest() != _SHA256:
            raise CourseError(f"the {_PYODIDE} that Deno fetched does not have the pinned hash.")
        wheels = downloads.wheels(scratch)
        for wheel in wheels["at_start"] + wheels["on_demand"]:
            with zipfile.ZipFile(wheel) as opened:
                opened.extractall(draft / "packages")
        for file in files:
            shutil.copy(file, draft)
        with suppress(OSError):  # another run has just done the same
            draft.rename(runtime)
