"""What a course is made of, and the course that is used unless another is named."""

from bitlab.checking import Exercise, Prediction
from bitlab.exercises.course import INSTALLED
from bitlab.exercises.course import Course as Course

BUILT_IN = Course.in_use = Course(INSTALLED)


def catalogue() -> dict[str, Exercise]:
    """The built-in exercises by name, in the order of the course."""
    return dict(BUILT_IN.exercises)


def exercises_of(lesson: str) -> list[Exercise]:
    return BUILT_IN.exercises_of(lesson)


def predictions() -> dict[str, Prediction]:
    return dict(BUILT_IN.predictions)
