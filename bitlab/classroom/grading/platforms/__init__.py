"""Chooses the adapter for a file's name or for a roster."""

from pathlib import Path

from bitlab.classroom.grading.platforms.canvas import CANVAS
from bitlab.classroom.grading.platforms.moodle import MOODLE
from bitlab.classroom.grading.reading.roster import Roster
from bitlab.classroom.grading.records import Sender
from bitlab.classroom.grading.sheets import Sheet

# Moodle is asked first, as a group's folder Team_3_9_assignsubmission_file fits both.
PLATFORMS = {platform.name: platform for platform in (MOODLE, CANVAS)}


def sender(file: str, roster: Roster | None) -> Sender | None:
    """Who handed in this file or folder, if a platform named it."""
    return next(filter(None, (each.sender(file, roster) for each in PLATFORMS.values())), None)


def read_roster(path: Path) -> Roster:
    sheet = Sheet(path)
    kinds = (kind for platform in PLATFORMS.values() for kind in platform.rosters)
    return next((kind for kind in kinds if kind.fits(sheet)), Roster)(sheet)
