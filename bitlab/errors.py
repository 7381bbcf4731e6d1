"""Errors that are shown to the user in place of a traceback."""


class CourseError(Exception):
    """Something that the user can put right, said in one line."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of our frames


class Unreachable(Exception):
    """The browser edition could not download something.

    It is no ImportError, as a package that is only out of reach must not pass for absent.
    """

    def _render_traceback_(self) -> list[str]:
        return [f"{self}. Check your connection, and run the cell again."]


class ToyTrouble(Exception):
    """Why a toy cannot go on, in words for the learner."""
