from dataclasses import replace
from unittest.mock import Mock

import pytest

from bitlab.classroom.grading.platforms import read_roster
from bitlab.classroom.grading.reading.roster import match
from bitlab.classroom.grading.records import Sender, Student, Submission
from bitlab.classroom.grading.results import Mark, Result
from bitlab.classroom.grading.writing import gradebook
from bitlab.course.lessons import Lesson, lessons
from bitlab.errors import CourseError
from tests.classroom.grading.handed_in import LESSON, NAMES, rows

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (31),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Last, First",123,0071,fl1,A,9.00,90.00
"Last, First",124,0072,fl2,A,EX,
"Müller, Zoë",125,0073,zm@example.org,B,,
"""
MOODLE = """\
"First name","Last name","ID number","Email address","Course total (Real)"
First,Last,0071,fl1@example.org,-
First,Last,0072,fl2@example.org,-
Zoë,"de Müller",0073,zm@example.org,-
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 11","First Last",Submitted,,100.00,-
"Participant 12","First Last",Submitted,,100.00,-
"Participant 13","=Zoë Müller","No submission",,100.00,-
"""
GROUPS = """\
Identifier,"Full name",Status,Group,Grade,"Maximum Grade"
"Participant 11","First Last",Submitted,"Team Red",,12.00
"Participant 12","Other Name",Submitted,"R&D_2",,12.00
"Participant 13","Zoë Müller",Submitted,"Team Red",,12.00
"Participant 14","No Team",Submitted,"Default group",,12.00
"""
# Six core exercises, however many the real lesson comes to have, so that half marks are exact.
CORE = NAMES[:6]
EXERCISES = [replace(e, core=e.name in CORE) for e in lessons()[LESSON].exercises]
COURSE = Mock(title="bitlab", exercises_of=lambda _: EXERCISES)
MARKED = Lesson(LESSON, "Saves", 1, None, COURSE)
FULL, HALF = len(CORE), len(CORE) // 2


def student(name, solved, platform="", id=""):
    marks = {n: Mark("proved" if n in CORE[:solved] else "wrong", "") for n in NAMES}
    submissions = {LESSON: Submission(MARKED, "02.ipynb", [], EXERCISES)}
    results = {LESSON: Result(marks, EXERCISES)}
    sender = Sender(name, platform, id)
    return Student(sender, name, submissions=submissions, results=results, doubts={LESSON: []})


def returned(tmp_path, text, students, delimiter=",", column=None, out_of=None):
    (tmp_path / "in.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    roster = read_roster(tmp_path / "in.csv")
    placed = match(roster, students)
    columns = gradebook.columns(roster, [MARKED], column, out_of, {})
    roster.sheet.write(gradebook.table(roster, columns, placed), tmp_path / "out.csv")
    absent = [s.name for s in placed.values() if s not in students and not s.is_candidate]
    return rows(tmp_path / "out.csv", delimiter), absent


def test_canvas_gets_the_columns_that_name_a_student_and_ours(tmp_path):
    students = [student("lastfirst", 0, "canvas", "124"), student("lastfirst", 2, "canvas", "123")]
    table, absent = returned(tmp_path, CANVAS, students)
    assert table == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "bitlab 02"],
        ["    Points Possible", "", "", "", "", str(FULL)],
        ["Last, First", "123", "0071", "fl1", "A", "2"],
        ["Last, First", "124", "0072", "fl2", "A", "0"],
        ["Müller, Zoë", "125", "0073", "zm@example.org", "B", ""],
    ]
    assert absent == ["Müller, Zoë"]
    assert students[0].name == "Last, First"


def test_a_canvas_roster_that_a_spreadsheet_has_rearranged(tmp_path):
    text = "ID,Section,Student\n,,Points Possible\n123.0,A,Zoë\n,,Total\n"
    table, absent = returned(tmp_path, text, [student("x", 2, "canvas", "123")])
    assert [row[-1] for row in table] == ["bitlab 02", str(len(CORE)), "2"]
    assert table[0][:3] == ["Student", "ID", "Section"] and absent == []


def test_a_canvas_id_that_is_not_there_is_not_matched_by_name(tmp_path):
    stranger = student("müllerzoë", 3, "canvas", "999")
    table, _ = returned(tmp_path, CANVAS, [stranger])
    assert [row[-1] for row in table[2:]] == ["", "", ""]
    assert "Not in the roster" in stranger.teacher_notes[0]


def test_a_column_from_an_earlier_import_is_reused_and_an_excuse_is_kept(tmp_path):
    text = CANVAS.replace("Essay (31)", "bitlab 02 (31)")
    students = [student("lastfirst", FULL, "canvas", id) for id in ("123", "124")]
    table, _ = returned(tmp_path, text, students)
    assert [row[5:] for row in table[2:]] == [["10.00"], ["EX"], [""]]
    assert students[0].teacher_notes == [] and "keeps the EX" in students[1].teacher_notes[0]


@pytest.mark.parametrize("column", ["Essay", " essay ", "Essay (31)"])
@pytest.mark.parametrize(
    ("points", "mark"),
    [("100.00", "50.00"), ('"2,50"', "1,25"), ('"1,000.00"', "500.00"), (f"{FULL}", f"{HALF}")],
)
def test_a_named_column_is_filled_out_of_its_points(tmp_path, column, points, mark):
    text = CANVAS.replace("10.00", points)
    table, _ = returned(tmp_path, text, [student("x", HALF, "canvas", "123")], column=column)
    assert [row[5:] for row in (table[0], *table[2:])] == [["Essay (31)"], [mark], ["EX"], [""]]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CANVAS, {"column": "Quiz"}, r"no column .*'Quiz'.* one of 'Essay \(31\)'\.$"),
        (CANVAS, {"column": "Current Score"}, "no column"),
        (CANVAS, {"column": "ID"}, "no column"),
        (CANVAS.replace("Current Score", "Essay (32)"), {"column": "Essay"}, r"2 col.*31.*32"),
        (CANVAS.replace("10.00", "0.00"), {"column": "Essay"}, "not a number above 0"),
        (CANVAS.replace("10.00", '"1,000"'), {"column": "Essay"}, "'1,000', which is not"),
        (CANVAS.replace("Points Possible", ""), {"column": "Essay"}, "no Points Possible row"),
        (CANVAS, {"column": "Essay", "out_of": 20}, "'10.00', not 20"),
        (MOODLE, {"column": "Course total"}, "none that takes marks"),
        (WORKSHEET, {"column": "Status"}, "one of 'Grade'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_column_that_cannot_be_filled_says_why(tmp_path, text, options, message):
    with pytest.raises(CourseError, match=message):
        returned(tmp_path, text, [], **options)


@pytest.mark.parametrize(("out_of", "mark", "notes"), [(None, "50.00", 1), (20, "10.00", 0)])
def test_moodles_export_does_not_say_what_a_column_is_out_of(tmp_path, out_of, mark, notes):
    text = MOODLE.replace("Course total", "Assignment: Week 2: bits")
    table, _ = returned(tmp_path, text, [student("zm", HALF)], column="Week 2: bits", out_of=out_of)
    assert table[3][4:] == [mark]
    roster = read_roster(tmp_path / "in.csv")
    (column,) = gradebook.columns(roster, [MARKED], "Week 2: bits", out_of, {})
    assert column.is_assumed == bool(notes)


def test_moodles_export_with_a_total_row_and_headings_in_capitals(tmp_path):
    text = MOODLE.replace("Course total (Real)", "QUIZ: WEEK 2 (REAL)") + "Total,,,,0\n"
    table, absent = returned(tmp_path, text, [student("zm", HALF)], column="Week 2")
    assert [row[4] for row in table[1:]] == ["-", "-", "50.00"]
    assert absent == ["First Last"] * 2


def test_a_plain_list_gets_the_number_solved(tmp_path):
    table, _ = returned(tmp_path, "Name\nZoë\n", [student("zoe", 2)])
    assert table == [["Name", "bitlab 02"], ["Zoë", "2"]]


@pytest.mark.parametrize("cell", ["+3+3", "@x", "-1+A1", " =A1", "\t=A1"])
def test_a_formula_stays_text_and_a_number_stays_a_number(tmp_path, cell):
    text = CANVAS.replace("A,9.00,90.00", f"{cell},-9.00,- see me")
    table, _ = returned(tmp_path, text, [], column="Essay")
    assert table[2][4:] == [f"'{cell}", "-9.00"]


def without(heading, text):
    table = [line.split(",") for line in text.splitlines()]
    at = table[0].index(heading)
    return "\n".join(",".join(row[:at] + row[at + 1 :]) for row in table)


@pytest.mark.parametrize("text", [GROUPS, without('"Full name"', GROUPS)], ids=["named", "blind"])
def test_a_moodle_groups_mark_goes_to_its_members(tmp_path, text):
    groups = [
        student("Team Red", FULL, "moodle", "12"),
        student("Ramp;D 2", HALF, "moodle", "13"),
        student("Default group", 0, "moodle"),
    ]
    table, absent = returned(tmp_path, text, groups)
    assert [row[-1] for row in table[1:]] == ["12.00", "6.00", "12.00", "0.00"]
    assert (groups[0].name, len(groups[0].members), absent) == ("Team Red", 2, [])


@pytest.mark.parametrize("text", [GROUPS, without('"Full name"', GROUPS)], ids=["named", "blind"])
def test_a_groups_number_is_not_taken_for_a_participants(tmp_path, text):
    group = student("Team Red", FULL, "moodle", "12")
    table, _ = returned(tmp_path, without("Group", text), [group])
    assert [row[-1] for row in table[1:]] == [""] * 4
    assert "may be a group" in group.teacher_notes[0]


def test_groups_whose_folders_would_look_alike_are_not_guessed(tmp_path):
    text = GROUPS.replace("R&D_2", "Team/Red")
    table, _ = returned(tmp_path, text, [student("Team Red", FULL, "moodle", "12")])
    assert [row[-1] for row in table[1:]] == [""] * 4


@pytest.mark.parametrize("name", ["Participant", "Team Red-Zoë Müller", "Team Red-Participant"])
def test_moodles_other_names_for_one_participant(tmp_path, name):
    table, _ = returned(tmp_path, GROUPS, [student(name, FULL, "moodle", "13")])
    assert [row[-1] for row in table[1:]] == ["", "", "12.00", ""]


def test_a_canvas_groups_file_marks_one_member_and_says_so(tmp_path):
    group = student("teamred", 2, "canvas", "125")
    table, _ = returned(tmp_path, CANVAS, [group])
    assert table[4][-1] == "2" and "teamred. If that is a group" in group.teacher_notes[0]


@pytest.mark.parametrize("folder", ["0073", "ZM", "Zoë Müller", "muller_zoe", "zm@example.org"])
def test_a_folder_may_have_any_name_that_the_roster_knows(tmp_path, folder):
    table, _ = returned(tmp_path, CANVAS, [student(folder, 4)])
    assert [row[-1] for row in table[2:]] == ["", "", "4"]


def test_moodles_gradebook_is_matched_by_name_and_namesakes_are_not_guessed(tmp_path):
    students = [
        student("First Last", 1, "moodle", "11"),
        student("Zoë de Müller", FULL, "moodle", "7"),
    ]
    table, absent = returned(tmp_path, MOODLE, students)
    assert [row[-1] for row in table[1:]] == ["", "", "100.00"]  # as a new item is worth 100
    assert "fl1@example.org) or First Last (fl2" in students[0].doubts[LESSON][0]
    assert absent == []


def test_two_students_cannot_share_a_row(tmp_path):
    table, _ = returned(tmp_path, MOODLE, [student("zm", 1), student("0073", 2)])
    assert table[3][-1] == ""


def test_moodles_worksheet_tells_namesakes_apart_and_scales_the_grade(tmp_path):
    students = [student("First Last", n, "moodle", i) for n, i in [(0, "12"), (len(CORE), "11")]]
    table, absent = returned(tmp_path, WORKSHEET, students)
    assert table[0] == ["Identifier", "Full name", "Last modified (grade)", "Grade"]
    assert [row[3] for row in table[1:]] == ["100.00", "0.00", ""]
    assert absent == ["=Zoë Müller"] and table[3][1] == "'=Zoë Müller"
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfIdentifier")


@pytest.mark.parametrize(
    ("text", "delimiter"),
    [
        (MOODLE.replace(",", ";"), ";"),
        (MOODLE.replace(",", "\t"), "\t"),
        ("Week 2,,,,\n\n" + MOODLE.replace("\n", "\r\n") + ",,,,\r\n", ","),
        (MOODLE.replace("Last name", "SURNAME ").replace("Zoë", "Zoe\u0308"), ","),
    ],
)
def test_a_roster_that_a_spreadsheet_has_saved(tmp_path, text, delimiter):
    table, _ = returned(tmp_path, text, [student("Zoë de Müller", HALF)], delimiter)
    assert [row[-1] for row in table] == ["bitlab 02", "", "", "50.00"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MOODLE.encode("cp1252"), "CSV UTF-8"),
        ("Vorname,Nachname\na,b\n", "no column of names"),
        ("Student,ID\n", "lists no students"),
        ("Student,ID\nLast, First,123\n", "more cells than there are headings"),
        (WORKSHEET.replace("100.00", ""), "not a number"),
        (WORKSHEET.replace("100.00", "50.00", 1), "rows differ in Maximum Grade"),
    ],
)
def test_a_roster_that_cannot_be_used_says_why(tmp_path, text, message):
    with pytest.raises(CourseError, match=message):
        returned(tmp_path, text, [])
