"""Marks reach the right row and column of each LMS's sheet, and rosters are read."""

import pytest

from geoteach.errors import CourseError
from geoteach_course.grading.marks import WRITTEN, Question
from geoteach_course.lms.export import fill_sheet
from geoteach_course.lms.people import Person
from geoteach_course.lms.roster import read_roster
from tests.lms.downloads import column_of, results, saved

HEADERS = {
    "Participant ": "Identifier,Full name,Group,Grade,Maximum grade,"
    "Last modified (submission)",
    "Teilnehmer/in": "ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung,"
    "Zuletzt geändert (Abgabe)",
    "Participant": "Identifiant,Nom complet,Groupe,Note,Note maximale,"
    "Dernière modification (travail remis)",
    "Participante": "Identificador,Nombre completo,Grupo,Calificación,"
    "Calificación máxima,Última modificación (entrega)",
}
CANVAS = """\
Student,ID,SIS Login ID,Section,{},Current Score (2027)
    Points Possible,,,,10,10,(read only)
"Lovelace, Ada",4711,ada,A,,,
"Chen, Bo",4712,bo,A,,,
"Ek, Cy",4713,cy,A,,,
"Student, Test",4799,4c96,A,,,
"""
ADA = ("4711", "lovelaceada", 7)


def worksheet(word="Participant ", time="-"):
    rows = [(101, "Ada L", "Team_Red"), (12, "Bo Chen", "Blue"), (13, "Cy", "Team_Red")]
    lines = [f'{word}{n},{name},{group},,10,"{time}"' for n, name, group in rows]
    return "\n".join([HEADERS[word], *lines])


def fill(tmp_path, lms, text, marks, *column, **options):
    path = saved(tmp_path, text)
    return fill_sheet(lms, path, "06_knn", results(lms, *marks), *column, **options)


@pytest.mark.parametrize("word", HEADERS)
def test_a_moodle_groups_mark_goes_to_its_members_only(tmp_path, word):
    sheet = fill(tmp_path, "moodle", worksheet(word), [("12", "Team Red", 7)])
    assert column_of(sheet) == ["7", "", "7"]


def test_groups_in_a_language_that_is_not_listed(tmp_path):
    text = "Id,Volledige naam,Groep,Cijfer,Max\n" + worksheet().partition("\n")[2]
    sheet = fill(tmp_path, "moodle", text, [("12", "Team Red", 7)], "Cijfer")
    assert column_of(sheet) == ["7", "", "7"]


@pytest.mark.parametrize(
    "name", ["Bo Chen", "Blue-Bo Chen", "Participant", "Blue-Participant", "bc Bo Chen"]
)
def test_a_moodle_number_counts_only_beside_its_owners_name(tmp_path, name):
    sheet = fill(tmp_path, "moodle", worksheet(), [("12", name, 7), ("13", "Gone", 1)])
    assert column_of(sheet) == ["", "7", ""]
    assert sheet.notes == ["Not found in the sheet: Gone (13)."]


def test_a_blind_worksheet_with_groups(tmp_path):
    text = "Identifier,Group,Grade,Maximum grade\nParticipant 1,Red,,10\n"
    text += "Participant 12,Blue,,10\nParticipant 3,Default group,,10\n"
    marks = [("12", "Red", 7), ("Default group", "Default group", 2)]
    assert column_of(fill(tmp_path, "moodle", text, marks)) == ["7", "", "2"]


@pytest.mark.parametrize("header", ["Identifier,Grade,Scale", "ID,Bewertung,Skala"])
def test_a_scale_gets_no_points(tmp_path, header):
    with pytest.raises(CourseError, match="on a scale"):
        fill(tmp_path, "moodle", f'{header}\nP1,,"Fail\nPass"\n', [("1", "P", 7)])


@pytest.mark.parametrize(
    "columns",
    [
        "Lab 6 (901),Quiz 6: kNN (902)",
        "Lab 6: kNN (901),Quiz 6: kNN (902)",
        "Essay (901),Quiz 6: kNN (902)",
        "Essay (901),Lab 6: Regression (902)",
    ],
)
def test_a_column_that_is_not_certain_is_not_filled(tmp_path, columns):
    first, second = columns.split(",")
    with pytest.raises(CourseError, match="--column") as error:
        fill(tmp_path, "canvas", CANVAS.format(columns), [ADA])
    assert second in str(error.value)
    assert (first in str(error.value)) == ("6" in first)
    sheet = fill(tmp_path, "canvas", CANVAS.format(columns), [ADA], first)
    assert (sheet.column, sheet.rows[1][4:6]) == (first, ["7", ""])


def test_a_sheet_with_no_maximum_says_so(tmp_path):
    sheet = fill(tmp_path, "canvas", "Student,ID,06_knn (1)\nAda,4711,\n", [ADA])
    assert column_of(sheet) == ["7"]
    assert "not scaled" in sheet.notes[0]


def test_a_canvas_sheet_with_names_in_two_columns(tmp_path):
    text = "LastName;FirstName;ID;Section;06_knn (9)\n    Points Possible;;;;5,00\n"
    text += "Lovelace;Ada;4711;A;\nChen;Bo;4712;A;N/A\nStudent;Test;1;A;\n"
    sheet = fill(tmp_path, "canvas", text, [ADA, ("4712", "chenbo", 1)])
    assert column_of(sheet) == ["5,00", "3,5", "N/A", ""]
    names = [person.name for person in read_roster(tmp_path / "sheet.csv")]
    assert names == ["Ada Lovelace", "Bo Chen"]


def test_the_rest_of_a_canvas_group_are_named_or_filled_in(tmp_path):
    text, marks = CANVAS.format("Lab 6 kNN (1),Quiz 6 (2)"), [("4711", "teamred", 7)]
    sheet = fill(tmp_path, "canvas", text, marks)
    assert column_of(sheet) == ["10", "7", "", "", ""]
    assert "No mark was filled in for: Chen, Bo; Ek, Cy." in sheet.notes[0]
    groups = {"ada": "Team Red", "bo": "Team Blue", "cy": "team red"}
    roster = [Person(login, [login], group=group) for login, group in groups.items()]
    sheet = fill(tmp_path, "canvas", text, marks, roster=roster)
    assert (column_of(sheet), sheet.notes) == (["10", "7", "", "7", ""], [])


def test_a_total_that_lacks_marks_by_hand_is_held_back(tmp_path):
    path = saved(tmp_path, worksheet().replace("Blue,", "Blue,4"))
    (row,) = results("moodle", ("12", "Bo Chen", 7))
    row.questions = [Question("w1", None, 3, WRITTEN, by_hand=True)]
    sheet = fill_sheet("moodle", path, "06_knn", [row])
    assert column_of(sheet)[1] == "4"
    assert "still to mark: Bo Chen (12)" in sheet.notes[0]
    sheet = fill_sheet("moodle", path, "06_knn", [row], unmarked_as_zero=True)
    assert column_of(sheet)[1] == "7"


def test_brightspace_is_joined_by_names_that_can_mean_one_person(tmp_path):
    text = (
        "OrgDefinedId,Username,Last Name,First Name,Lab 6 kNN Points Grade <Numeric "
        "MaxPoints:20 Category:My labs>,Quiz 6 Points Grade,End-of-Line Indicator\n"
        "#2,#ada,Lovelace,Ada,,8,#\n#1,#bc,Chen,Bo,,,#\n#7,#l1,Li,Na,,,#\n"
        "#8,#l2,Li,Na,,,#\n"
    )
    marks = [("1", "Ada Lovelace", 7), ("2", "bc Bo Chen", 1), ("3", "Na Li", 9)]
    sheet = fill(tmp_path, "brightspace", text, marks)
    assert column_of(sheet) == ["14", "2", "", ""]
    assert sheet.rows[0] == ["#2", "#ada", "Lovelace", "Ada", "14", "8", "#"]
    assert "Not found in the sheet: Na Li (3)." in sheet.notes


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), ("\t", "utf-16")])
@pytest.mark.parametrize("points", ["20 Score", "20"])
def test_blackboard(tmp_path, separator, encoding, points):
    text = (
        f'"Last Name","Username","06_knn [Total Pts: {points}] |12345",'
        '"Lab 6 kNN [Total Pts: up to 30 Score] |12340"\n'
        '"Lovelace","ada","Needs Grading","8.00"\n'
    )
    path = saved(tmp_path, text.replace(",", separator), encoding)
    marks = results("blackboard", ("ada", "ada", 7))
    sheet = fill_sheet("blackboard", path, "06_knn", marks)
    assert sheet.rows == [["Lovelace", "ada", "14", "8.00"]]
    with pytest.raises(CourseError, match="candidates"):
        fill_sheet("blackboard", path, "06_knn", marks, "Lab 6 kNN")


@pytest.mark.parametrize(
    ("word", "time"),
    [
        ("Participant ", "Sunday, 3 January 2027, 11:49 PM"),
        ("Teilnehmer/in", "Sonntag, 3. Januar 2027, 23:49"),
        ("Participant", "dimanche 3 janvier 2027, 23:49"),
        ("Participante", "domingo, 3 de enero de 2027, 23:49"),
    ],
)
def test_a_worksheet_is_a_roster_with_groups_and_times(tmp_path, word, time):
    ada, *others = read_roster(saved(tmp_path, worksheet(word, time), "utf-8-sig"))
    when = "2027-01-03T23:49:00"
    assert ada == Person("Ada L", ["101", f"{word}101"], True, "Team_Red", when)
    assert len(others) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Name\nLovelace, Ada\nChen, Bo\n",
        "Name\nLovelace, Ada\nChen, Bo\nTotal: 2\n",
        'id,name\n1,"Lovelace, Ada"\n2,"Chen, Bo"\nTotal,2\n',
        'id,name,mark\n1,"Lovelace, Ada",3\n2,"Chen, Bo",4\n,TOTAL,7\n',
    ],
)
def test_rosters_as_people_type_them(tmp_path, text):
    people = read_roster(saved(tmp_path, text))
    assert [person.name for person in people] == ["Lovelace, Ada", "Chen, Bo"]


def test_a_roster_with_no_heading_is_told_what_to_add(tmp_path):
    with pytest.raises(CourseError, match="first row names its columns") as error:
        read_roster(saved(tmp_path, "Lovelace, Ada\nChen\nEk, Cy, Jr\n"))
    assert "header_row" not in str(error.value)


def test_a_roster_that_is_no_table_gets_no_advice_on_python(tmp_path):
    with pytest.raises(CourseError, match="not a table.*A roster is") as error:
        read_roster(saved(tmp_path, "%PDF-1.7\0\1\2"))
    assert "geopandas" not in str(error.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [("\n", "is empty"), ("Username,Lab 6\n4711,", "No column .* takes points")],
)
def test_a_sheet_with_nothing_to_fill_says_so(tmp_path, text, words):
    with pytest.raises(CourseError, match=words):
        fill(tmp_path, "blackboard", text, [ADA])


def test_one_row_with_no_maximum_is_reported(tmp_path):
    text = "Identifier,Full name,Grade,Maximum grade\n1,Ada,,100\n2,Bo,,"
    sheet = fill(tmp_path, "moodle", text, [("1", "Ada", 7), ("2", "Bo", 7)])
    assert column_of(sheet) == ["70", "7"]
    assert "Marks not scaled, because the sheet gives no maximum: 1." in sheet.notes
