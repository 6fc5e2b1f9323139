import pytest

from campaigns.lists import first_sheet, text_of
from joust.rules.roster import read_roster
from tests.joust.workbooks import ods, xlsx, zipped
from tests.pages import refused

ROWS = [["Seed", "Name", "Rank"], [2, "Guy, Count of Ponthieu", "experienced"], [], [1, "Łukasz"]]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Иван", "cp1251"), ("Renée", "mac_roman")]
)
@pytest.mark.parametrize("layout", ["{}", "Name,Rank\r\n{},normal\r\n"])
def test_a_name_survives_the_encoding_of_its_country(name, encoding, layout):
    assert read_roster(text_of(layout.format(name).encode(encoding))).recruits == [(name, "normal")]


@pytest.mark.parametrize(
    "names", ["Brontë,Anna,Zoë", "Sir Bors,Aymer,Benoît", "Wat,Mosè,Emma,Maria"]
)
def test_a_western_list_with_few_accents_is_not_taken_for_a_rarer_encoding(names):
    text = names.replace(",", "\r\n") + "\r\n"
    assert text_of(text.encode("cp1252")) == text


@pytest.mark.parametrize("workbook", [xlsx(ROWS), ods(ROWS, [["Odo"]])], ids=["xlsx", "ods"])
def test_a_workbooks_first_sheet_is_read_row_for_row(workbook):
    assert (
        text_of(workbook) == 'Seed,Name,Rank\n2,"Guy, Count of Ponthieu",experienced\n\n1,Łukasz,\n'
    )


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: xlsx(ROWS, " " * first_sheet.MOST_UNPACKED_BYTES), "too large"),
        (lambda: xlsx(ROWS, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "far from"),
        (lambda: xlsx(ROWS, '<row r="5000"><c r="XFD5000"><v>1</v></c></row>'), "far from"),
        (lambda: xlsx(ROWS, '<row r="2000"><c r="ZZ2000"><v>1</v></c></row>'), "far from"),
        (lambda: xlsx([["x" * 30_000]] * 40), "too large"),
        (lambda: zipped({"word/document.xml": "<w/>"}), "not a workbook"),
        (lambda: xlsx(ROWS)[:200], "not a workbook"),
        (lambda: b"{\\rtf1\\ansi Guy}", "rich text"),
    ],
    ids=[
        "packed",
        "far-corner",
        "gigabytes",
        "stray-cell",
        "long-cells",
        "document",
        "cut-short",
        "rtf",
    ],
)
def test_a_file_that_is_no_roster_is_refused_with_a_way_out(make, reason):
    with refused(f"{reason}.*Save it as CSV"):
        text_of(make())
