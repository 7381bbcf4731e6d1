"""Records the transcript again: python -m tests.transcript, or with lessons such as 02 07."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor

from tests.transcript.entries import PYTHON, entries, record

if __name__ == "__main__":
    if sys.version_info[:2] != PYTHON:
        sys.exit(f"The transcript is recorded with Python {PYTHON[0]}.{PYTHON[1]}.")
    os.environ["BITLAB_DEBUG"] = "1"
    lessons = sys.argv[1:] or {entry.exercise.lesson for entry in entries()}
    files = sorted({entry.file for entry in entries() if entry.exercise.lesson in lessons})
    if unknown := set(lessons) - {file.stem for file in files}:
        sys.exit(f"There is no lesson {min(unknown)}. Give its two digits, as in 02.")
    with ProcessPoolExecutor() as pool:
        list(pool.map(record, files))
