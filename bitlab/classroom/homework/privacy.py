"""Which courses students may be given."""

from bitlab.classroom.homework.assignment import RECORD, recorded
from bitlab.errors import CourseError
from bitlab.exercises import Course


def require_shareable(course: Course) -> None:
    """Any course may be copied or published, solutions included, until it has homework."""
    if recorded(course):
        raise CourseError(
            f"{course.folder} has homework (see its {RECORD}), and this command would give away "
            "the solutions. Make a handout without them: bitlab export homework HANDOUT --course "
            f'"{course.folder}". Then use --course HANDOUT with start, update, reset, export html '
            "or export site."
        )
