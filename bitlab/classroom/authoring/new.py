"""Starts a course from a small example."""

from pathlib import Path

from bitlab.classroom.authoring.build import build
from bitlab.course.writing import staged, writing_to
from bitlab.errors import CourseError
from bitlab.exercises import Course
from bitlab.exercises.course import DECLARATIONS

EXAMPLE = Path(__file__).with_name("example")
NOTEBOOK, MODULE = Path("01_permissions.ipynb"), Path(DECLARATIONS, "lesson01_permissions.py")


def new(folder: Path) -> None:
    """The folder may hold hidden files, as a fresh repository does, and nothing else."""
    with writing_to(folder):
        if any(not path.name.startswith(".") for path in folder.iterdir()):
            raise CourseError(f"{folder} is not empty. Name a new folder.")
    with staged(folder) as draft:
        (draft / DECLARATIONS).mkdir()
        title = f"TITLE = {folder.resolve().name!r}\n"
        (draft / DECLARATIONS / "__init__.py").write_text(title, encoding="utf-8")
        for name in NOTEBOOK, MODULE:
            (draft / name).write_bytes((EXAMPLE / name.name).read_bytes())
    build(Course(folder))
