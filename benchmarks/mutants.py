"""Changes to each solution that its inputs fail to notice, and that other inputs show are wrong."""

from collections.abc import Iterator

from benchmarks import Result
from bitlab.classroom.authoring.mutants import survivors
from bitlab.exercises import catalogue


def run() -> Iterator[Result]:
    found = [(name, survivor) for name, e in catalogue().items() for survivor in survivors(e)]
    wrong = [name for name, survivor in found if survivor.witness]
    measured = f"{len(wrong)} of {len(found)} survivors {' '.join(dict.fromkeys(wrong))}".strip()
    yield Result("Mutants that pass, and fail on fresh inputs", measured, "0", not wrong)
