"""Chooses the adapter for a file's name or for a roster."""

from pathlib import Path

from bitlab.course.grading.canvas import CANVAS
from bitlab.course.grading.moodle import MOODLE
from bitlab.course.grading.records import Sender
from bitlab.course.grading.roster import Roster
from bitlab.course.grading.sheets import Sheet

# Moodle is asked first, as a group's folder Team_3_9_assignsubmission_file fits both.
PLATFORMS = {platform.name: platform for platform in (MOODLE, CANVAS)}


def sender(file: str, roster: Roster | None) -> Sender | None:
    """Who handed in this file or folder, if a platform named it."""
    return next(filter(None, (each.sender(file, roster) for each in PLATFORMS.values())), None)


def read_roster(path: Path) -> Roster:
    sheet = Sheet(path)
    kinds = (kind for platform in PLATFORMS.values() for kind in platform.rosters)
    return next((kind for kind in kinds if kind.fits(sheet)), Roster)(sheet)
