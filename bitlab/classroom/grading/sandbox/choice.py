"""Picks the sandbox that this computer can use, or refuses to go on."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from bitlab.classroom.grading.limits import Limits
from bitlab.classroom.grading.sandbox import native, portable
from bitlab.classroom.grading.sandbox.launch import ENVIRONMENT, SERVE, Launch
from bitlab.errors import CourseError

SETTING = "BITLAB_SANDBOX"  # "portable" uses that one even where the native one works


def chosen_sandbox(limits: Limits, private: Iterable[Path] = ()) -> Launch:
    """`private` are the files and folders that students' code must not be able to read."""
    if not limits.isolate:
        command = [sys.executable, "-P", "-c", SERVE]
        return Launch("with your rights", command, lambda folder: os.environ | ENVIRONMENT, [])
    why_not = f"{SETTING} is portable" if os.getenv(SETTING) == "portable" else native.why_not()
    if why_not and not portable.is_installed():
        raise CourseError(
            f"nothing was run, because there is no sandbox for the notebooks: {why_not}, and the "
            'portable sandbox is not installed. In bitlab\'s folder, run: pip install ".[sandbox]" '
            "(with uv: uv sync --extra sandbox)."
        )
    launch = portable.launch() if why_not else native.launch(limits.memory_mb)
    for path in private:
        for folder in launch.readable:
            if path.resolve().is_relative_to(folder.resolve()):
                raise CourseError(
                    f"the sandbox cannot hide {path}, because Python has to read {folder}. "
                    "Move it out of that folder."
                )
    return launch
