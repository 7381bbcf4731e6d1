"""What marking may spend."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 20  # for one statement of a notebook, or for judging one answer
    notebook_seconds: float = 300
    memory_mb: float = 1000  # a notebook's memory and the files that it writes, together
    jobs: int = min(os.cpu_count() or 1, 8)  # notebooks at once
    isolate: bool = True

    def __str__(self) -> str:
        return (
            f"{self.cell_seconds:g} s for a cell, {self.notebook_seconds:g} s and "
            f"{self.memory_mb:g} MB for a notebook"
        )
