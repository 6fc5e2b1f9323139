import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.lists import previews
from joust.rules.roster import decode, read_roster
from joust.rules.roster.layout import layout_of
from tests.pages import client_for, refused, typed, words

FIELD = [("Sir Guy", "experienced"), ("Aude d'Écry", "normal"), ("Wat", "non_fighter")]
CLEAN = "Sir Guy,experienced\nAude d'Écry\nWat,non-fighter\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "\n\n Sir  Guy , EXPERIENCED knight\n,\n\nAude d'Écry,\n\nWat, Non fighter\n\n",
        "Name,Rank\n" + CLEAN,
        "RANK;Note;Knight name\nExperienced;a, b;Sir Guy\n;;Aude d'Écry\nnonfighter;;Wat",
        "Lent,,\n,,\nNo.,Name,Rank\n1,Sir Guy,experienced\n2,Aude d'Écry,\n3,Wat,non_fighter",
        "Knights\nName,Rank\n" + CLEAN + "Name,Rank\n",
        "The Whitsun tourney\n" + CLEAN,
        "Whitsun at Amiens\n\n" + CLEAN.replace("Écry", "Écry,normal"),
        'Name,Notes,Rank\nSir Guy,"tall\n\ndark",experienced\nAude d\'Écry,,\nWat,,non-fighter',
        "```csv\n" + CLEAN.replace("experienced", "experienced,a remark") + "```",
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"Sir Guy","experienced"\n"Aude d\'Écry",""\n"Wat", "Non-Fighter" ',
        "experienced,Sir Guy\nnormal,Aude d'Écry\nnon-fighter,Wat",
        "1. Sir Guy, experienced\n2. Aude d'Écry\n3. Wat, non–fighter",
        "Player,Rank\n" + CLEAN,
        "Name,Class\n" + CLEAN,
        "Class,Player\nexperienced,Sir Guy\n,Aude d'Écry\nnon-fighter,Wat",
        "Player,Knight,Level,Rank\nAl,Sir Guy,5,experienced\nBo,Aude d'Écry,3,\n,Wat,1,nonfighter",
        "Name,Notes,Rank\n" + CLEAN,
        "Spring Melee\n" + CLEAN.replace("Écry", "Écry,normal"),
        "Sir Guy;experienced\nAude d'Écry,normal\nWat,non-fighter",
        "Sir Guy,experienced\nAude d'Écry;normal\nWat\tnon-fighter",
        "Sir Guy - experienced\nAude d'Écry\nWat – non–fighter",
        "Name (rank)\nSir Guy (Experienced)\nAude d'Écry\nWat [non-fighter]",
        "- Sir Guy: experienced\n- Aude d'Écry\n- Wat:non-fighter",
        "Experienced: Sir Guy\nNormal: Aude d'Écry\nNon-fighter: Wat",
        "| Name | Rank |\n|---|---|\n|Sir Guy|experienced|\n|Aude d'Écry||\n|Wat|non-fighter|",
        "Timestamp,Your name,Rank\n1/5/2026 9:00,Sir Guy,experienced\n1/5/2026 9:01,Aude d'Écry,\n"
        "1/5/2026 9:02,Wat,non-fighter",
        "1/5/2026 9:00,a@example.org,Sir Guy,experienced\n2,Aude d'Écry\nnon-fighter,Wat",
        "Last Name,First Name,Rank\nGuy,Sir,experienced\nd'Écry,Aude,\n,Wat,non-fighter",
        "Sir Guy, experienced, Aude d'Écry, Wat, non-fighter",
        "Sir Guy (experienced); Aude d'Écry; Wat (non-fighter)",
        ",Sir Guy,experienced,,\n,Aude d'Écry,,,\n,Wat,non-fighter,,",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert read_roster(text).recruits == FIELD


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_file_reads_the_same_in_any_usual_encoding(encoding):
    assert read_roster(decode(CLEAN.encode(encoding))).recruits == FIELD


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"Guy, Count of Ponthieu",normal\nWat', ["Guy, Count of Ponthieu", "Wat"]),
        ("Guy, Count of Ponthieu;normal\nWat", ["Guy, Count of Ponthieu", "Wat"]),
        ('"Black" Hugh\nWat "the Cook', ['"Black" Hugh', 'Wat "the Cook']),
        ("Guy\n\nOdo\nWat", ["Guy", "Odo", "Wat"]),
        ("Sir Guy of the Tourney\nWat,normal", ["Sir Guy of the Tourney", "Wat"]),
        ("Name\nGuy", ["Guy"]),
        ("Id,Prefix,GamerTag\n7,TSM,Guy\n9,,Wat", ["Guy", "Wat"]),
        ("Participant Name\nGuy", ["Guy"]),
        ("Display Name\nGuy", ["Guy"]),
        ("Your name,Last name\nGuy,Boves", ["Guy Boves"]),
        ("太郎，normal\n花子、experienced", ["太郎", "花子"]),
        ("Timestamp,Name for the herald,Rank\n1,Guy,", ["Guy"]),
        ("Ada\n???\n🐉\n^_^\nBo", ["Ada", "???", "🐉", "^_^", "Bo"]),
        ("-_-\n---\n🐉,normal\nSeed\nDate", ["-_-", "🐉", "Seed", "Date"]),
        ("Ada, Bo, Cy", ["Ada", "Bo", "Cy"]),
        ("Guy of the Tourney\nWat,normal", ["Guy of the Tourney", "Wat"]),
        ("Knights of the Tourney\nWat,normal", ["Wat"]),
        ("Guy the Experienced\nJean-Luc", ["Guy the Experienced", "Jean-Luc"]),
        ('"Guy (the Elder)"\nWat (normal)', ["Guy (the Elder)", "Wat"]),
        ("Guy (the Elder),normal\nWat (normal)", ["Guy (the Elder)", "Wat"]),
    ],
)
def test_a_knight_is_never_mistaken_for_a_title_or_a_column(text, names):
    assert [recruit.name for recruit in read_roster(text).recruits] == names


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Guy\n\nWat,wizard", "Line 3: “wizard” is not a rank"),
        ("Name,Prowess\nGuy,normal\nWat,wizard", "Line 3: “wizard” is not a rank"),
        ("Name,Class\nWat,wizard", "Line 2: “wizard” is not a rank"),
        ("Name\nWat,wizard", "Line 2: “wizard” is not a rank"),
        ("Guy,normal\nWat;wizard", "Line 2: “wizard” is not a rank"),
        ("Guy - normal\nWat - wizard", "Line 2: “wizard” is not a rank"),
        ("Guy,normal\nWat,player", "Line 2: “player” is not a rank"),
        ("Guy,normal\nWat,knight", "Line 2: “knight” is not a rank"),
        ("Sir Guy experienced", "Line 1: “experienced” could be a rank or part of the name"),
        ("Sir Guy\n sir guy ", "Line 2: “sir guy” is also on line 1"),
        ("Guy\nOLD HAND", "Line 2: “OLD HAND” is already a knight"),
        ("Name,Rank\n,normal", "Line 2: The name cannot be empty"),
        ("Guy,normal\n,normal", "Line 2: “normal” is a rank"),
        (("a," * 1000 + "\n") * 51, "50,000 cells"),
        ("x" * 101, "Line 1: The name can have at most 100"),
        ("Name,Rank\n\n", "no names"),
        (
            "Timestamp,Email,Rank\n1/5/2026,a@example.org,normal",
            "No column holds the knights' names",
        ),
        ("\n".join(f"Sir {number}" for number in range(1001)), "at most 1,000 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_its_line(text, reason):
    with refused(reason):
        read_roster(text, ["Old Hand"])


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Name,Prowess\nWat,veteran", "No rank was found under “Prowess”"),
        ("Whitsun at Amiens\nGuy,normal\nWat,normal", "“Whitsun at Amiens” was taken for a knight"),
        ("Guy of the Tourney\nOdo\nWat", "“Guy of the Tourney” was taken for a knight"),
        ("Sir Guy (veteran)\nWat", "All of “Sir Guy (veteran)” was taken for a name"),
        ("Sir Guy, experienced, Dame Alix, normal", "Line 1 was read as a list of 2 knights"),
        ("Sir Guy, experienced, Dame Alix", "“Dame Alix” was left out of line 1"),
        ("Name,Rank\nGuy,normal,Alix,normal", "“Alix” was left out of line 2"),
        ("Seed,Name\ntop,Guy", "“top” on line 2 is not a seed"),
        ("太郎、花子、次郎", "All of “太郎、花子、次郎” was taken for a name"),
        ("Odo;normal\nGuy, veteran", "All of “Guy, veteran” was taken for a name"),
    ],
)
def test_the_gm_is_told_of_what_could_have_been_meant_another_way(cast, text, doubt):
    page = client_for(cast.gm).post("/c/picardy/knights/import/", {"roster": text}, follow=True)
    assert doubt in words(page, ".flash")


def test_a_rank_before_its_name_raises_no_doubt():
    assert read_roster("Experienced: Sir Guy\nNormal: Wat").doubts == []


def test_the_released_layout_still_gives_its_columns():
    titles, columns, body = layout_of("Lent\nRank,Name\nnormal,Guy")
    assert (titles[0].text, columns, body[0].cells) == ("Lent", (1, [0], []), ["normal", "Guy"])
    assert (layout_of("Name,Age\nGuy,9")[1], layout_of("Guy")[1]) == ((0, [], ["Age"]), None)


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04rest", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + b"x" * 40]
)
def test_a_file_that_is_not_text_is_told_so(data):
    with refused("Save it as CSV"):
        decode(data)


def test_a_clean_upload_goes_in_at_once_and_a_faulty_one_comes_back_whole(cast):
    client, path = client_for(cast.gm), "/c/picardy/knights/import/"
    faulty = "\nSir Guy\nÉdouard,wizard"
    page = client.post(path, {"file": SimpleUploadedFile("a.csv", faulty.encode("cp1252"))})
    assert (page.status_code, typed(page, "roster")) == (400, faulty)
    assert "Line 3" in words(page, "[role=alert]")
    assert not cast.campaign.knights.exists()
    upload = SimpleUploadedFile("a.csv", f"Roster\n{CLEAN}".encode("utf-16"))
    page = client.post(path, {"file": upload}, follow=True)
    assert words(page, ".flash") == "Imported 3 knights. “Roster” was taken for a title."
    knights = client.get("/c/picardy/knights.json").json()["knights"]
    assert [(knight["name"], knight["rank"]) for knight in knights] == FIELD


def test_a_previews_columns_keep_their_cells_side_by_side():
    body = [["Guy"], ["Alix", "experienced"]]
    columns = previews.layout_of([], body, ["name", "rank"], ["name", "rank"])["columns"]
    assert [column.cells for column in columns] == [["Guy", "Alix"], ["", "experienced"]]
