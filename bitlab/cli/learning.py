"""A learner's commands: start, progress, reset and update."""

import argparse
from pathlib import Path

from bitlab.cli.arguments import AddCommand, add_course, path
from bitlab.course import folder, lab
from bitlab.course.homework.privacy import require_shareable
from bitlab.course.lessons import find_lesson, lessons
from bitlab.course.progress import progress
from bitlab.errors import CourseError
from bitlab.exercises import BUILT_IN


def _folder(options: argparse.Namespace, *, to_change: bool = True) -> Path:
    if to_change:
        require_shareable(options.course)
    where: Path = options.dir or folder.default_folder(options.course)
    if to_change and options.course is not BUILT_IN and where.resolve() == options.course.folder:
        raise CourseError(f"{where} holds the course's originals. Name a folder for a copy.")
    return where


def _start(options: argparse.Namespace) -> None:
    where, course = _folder(options), options.course
    added = folder.add_missing(where, course)
    print(f"Your course is in {where} (files added: {len(added)})")
    copies, problems = folder.changed_copies(where, course)
    for problem in problems:
        print(problem)
    if outdated := sorted({copy.lesson.id for copy in copies if copy.is_outdated}):
        arguments = "" if where == folder.default_folder(course) else f' "{where}"'
        arguments += "" if course is BUILT_IN else f' --course "{course.folder}"'
        print(
            f"There is a newer revision of lesson {', '.join(outdated)}. Yours still works; "
            f"`bitlab update{arguments}` moves your answers into the new one."
        )
    if not options.no_launch:
        first = next(iter(lessons(course).values()))
        notebook = copies[0].path if copies else where / first.path.name
        print(f"Opening {notebook.name}. To stop, press Ctrl-C twice here.", flush=True)
        lab.launch(notebook, options.lab_arguments)


def _progress(options: argparse.Namespace) -> None:
    print(progress(_folder(options, to_change=False), options.course))


def _part_from_lab(notebooks: list[Path]) -> None:
    """Lab still has the replaced notebooks: their functions in a kernel, their text in a tab."""
    if lab.is_serving(notebooks):
        print("\nLab is running. If it has the old copy open, close that tab and open it again.")
        print("If the tab has unsaved work, first save it, choose Overwrite, and run this again.")
        if not lab.stop_kernels(notebooks):
            print("Then choose Kernel > Restart Kernel, so that it forgets your old functions.")


def _reset(options: argparse.Namespace) -> None:
    where, lesson = _folder(options), find_lesson(options.lesson, options.course)
    for fresh, old in folder.reset(lesson, where).items():
        print(f"{fresh} is a fresh copy.", *[f"Your old one is now {old.name}."] if old else [])
    _part_from_lab([where / lesson.path.name])


def _update(options: argparse.Namespace) -> None:
    where, course = _folder(options), options.course
    folder.notebooks_in(where)  # a mistyped folder is an error, not a new course
    for name in folder.add_missing(where, course):
        print(f"Added {name}.")
    for renewed in folder.renew_declarations(where, course):
        print(f"Renewed {renewed.relative_to(where)}.")
    copies, problems = folder.changed_copies(where, course)
    for problem in problems:
        print(f"Left as it is: {problem}")
    outdated = sorted((copy for copy in copies if copy.is_outdated), key=lambda copy: copy.path)
    for copy in outdated:
        merged, old = folder.update(copy)
        print(f"{copy.path.name} is now revision {copy.lesson.revision}.")
        news = {
            "Answers moved": ", ".join(merged.answers),
            "Other cells kept": merged.other_cells,
            "New exercises": ", ".join(merged.new_exercises),
            "Your old copy": old.name,
        }
        print(*(f"  {label}: {what}" for label, what in news.items() if what), sep="\n")
    if not outdated:
        print(f"No lesson in {where} has a newer revision.")
    _part_from_lab([copy.path for copy in outdated])


def add_commands(command: AddCommand) -> None:
    start = command("start", _start, "copy the course into a folder and open it in JupyterLab")
    start.add_argument("--no-launch", action="store_true", help="copy, but do not open JupyterLab")
    start.epilog = "Arguments after -- go to JupyterLab, as in: bitlab start -- --port 9000"
    standing = command("progress", _progress, "show what is solved, and what to do next")
    reset = command("reset", _reset, "restore a lesson, and keep your copy under a new name")
    reset.add_argument("lesson", metavar="LESSON", help="its number, such as 02")
    update = command("update", _update, "move your answers into the lessons' newer revisions")
    for takes_folder in (start, standing, reset, update):
        takes_folder.add_argument(
            "dir",
            nargs="?",
            type=path,
            metavar="DIR",
            help=f"your course folder (default: the one you are in, or {folder.DEFAULT_FOLDER})",
        )
        add_course(takes_folder)
