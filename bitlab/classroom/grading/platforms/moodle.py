"""All of Moodle's rules: its file names, its two gradebooks, and the feedback that it takes."""

import re
from collections import defaultdict
from functools import cached_property

from bitlab.classroom.grading.reading.roster import Maximum, Person, Platform, Roster
from bitlab.classroom.grading.records import Sender, Student
from bitlab.classroom.grading.sheets import Sheet, squashed
from bitlab.classroom.grading.writing import feedback
from bitlab.errors import CourseError

# First Last_789_assignsubmission_file is a folder, or the start of a file's name. A group's has
# the group's name and number, and the default group's has no number.
_FILE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_")
_ANONYMOUS = "participant"  # everyone's name under anonymous marking
_NOT_SUBMITTED = re.compile(r"(?i)draft( \(not submitted\))?|reopened|no submission")


def _sender(file: str, roster: Roster | None) -> Sender | None:
    if not (match := _FILE.match(file)):
        return None
    name = match["name"]
    return Sender(name, MOODLE.name, match["id"] or "", squashed(name) == _ANONYMOUS)


def _feedback(student: Student, page: feedback.Page) -> dict[str, bytes]:
    """Moodle reads a name, the number of a participant or a group, and one of its plugins."""
    name = f"{feedback.label(student)}_{student.id}_assignsubmission_file_feedback.html"
    return {name: page()} if student.id else {}


def _group_key(name: str) -> str:
    """Moodle escapes a group's & for HTML, and then drops the & from the folder's name."""
    return squashed(name.replace("amp;", ""))


class Worksheet(Roster):
    """An assignment's offline grading worksheet."""

    platform = "moodle"
    number_heading, group_heading = "identifier", "group"
    marks_heading = only_column = "Grade"
    lists_anonymous = skips_empty_cells = True
    import_step = (
        "In Moodle, choose Upload grading worksheet, and upload `gradebook.csv`. Do this before "
        "the feedback: Moodle skips a row whose grade or feedback is newer than the worksheet. "
        "To change marks later, download a new worksheet and grade again with that."
    )

    @staticmethod
    def fits(sheet: Sheet) -> bool:
        return sheet.has("identifier", "grade")

    def is_student(self, person: Person) -> bool:
        return bool(person.number)

    @cached_property
    def _groups(self) -> dict[str, list[Person]]:
        groups = defaultdict(list)
        for person in self.people:
            if person.group:
                groups[_group_key(person.group)].append(person)
        return groups

    def members(self, sender: Sender) -> list[Person]:
        return self._groups.get(_group_key(sender.name), [])

    def rows_for(self, sender: Sender) -> list[Person]:
        if sender.platform != self.platform:
            return super().rows_for(sender)
        return [person for person in self.numbered(sender) if self._is_named(person, sender.name)]

    def _is_named(self, person: Person, name: str) -> bool:
        """The number is not enough, as a group's folder has the group's number."""
        # Older Moodles give each member a copy of the group's work, as "Group-First Last".
        names = name, _group_key(name).removeprefix(_group_key(person.group))
        return any(person in self.called(each) or squashed(each) == _ANONYMOUS for each in names)

    def why_unlisted(self, sender: Sender) -> str:
        other = f" Participant {sender.id} has another name, so this may be a group."
        return super().why_unlisted(sender) + (other if self.numbered(sender) else "")

    def annotate(self, student: Student, person: Person) -> None:
        status = self.sheet.cell(person.row, "status")
        student.late |= bool(re.search(r"(?i)\blate\b", status))
        if unsent := _NOT_SUBMITTED.match(status):
            student.doubt(f'Its status in Moodle is "{unsent[0]}".')
        if squashed(self.sheet.cell(person.row, "gradecanbechanged")) == "no":
            student.doubt(
                f"The grade of {person.name} is locked or overridden in Moodle's gradebook. "
                "Moodle will skip that row until you unlock it."
            )

    def identifying(self) -> list[str]:
        """Moodle refuses a worksheet that lacks the date."""
        return ["identifier", *super().identifying(), "lastmodifiedgrade"]

    def maximum(self, index: int) -> Maximum:
        stated = {self.sheet.cell(person.row, "maximumgrade") for person in self.people}
        if len(stated) > 1:
            raise CourseError(
                f"{self.sheet.path}: its rows differ in Maximum Grade, with "
                f"{' and '.join(map(repr, sorted(stated)))}. Download the worksheet again."
            )
        advice = "Set the assignment's grade type to Point, and download the worksheet again"
        return Maximum("Maximum Grade", stated.pop(), advice)


class Export(Roster):
    """The file from Grades > Export > Plain text file. It has no participant numbers."""

    marks_heading = r"(?!.* total \()(?:[\w ]+?: )?(.+) \(Real\)"
    usual_maximum = 100  # of a new grade item; the export does not give an item's own
    import_step = (
        "In Moodle, choose Grades > Import > CSV file, and upload `gradebook.csv`. Map the email "
        "address and the column of marks."
    )

    @staticmethod
    def fits(sheet: Sheet) -> bool:
        return sheet.has("lastdownloadedfromthiscourse") or sheet.has("firstname", "emailaddress")

    def is_student(self, person: Person) -> bool:
        return bool(person.ids) or not self.sheet.has("emailaddress")


MOODLE = Platform(
    name="moodle",
    sender=_sender,
    names_in_a_download=1,
    rosters=(Worksheet, Export),
    feedback=_feedback,
    feedback_step="In Moodle, choose Upload multiple feedback files in a zip",
    if_anonymous="Use the assignment's grading worksheet as the roster.",
)
