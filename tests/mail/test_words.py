"""E5: whatever program sends a reply, its writer's words come out as they were typed."""

from email.message import EmailMessage

import pytest

from campaigns.replies.message import Incoming
from campaigns.replies.quotation import Sender
from campaigns.replies.words import words_of
from matrix.rules.replies import KEYWORDS
from tests.mail.programs import PROGRAMS, gmail, proton, reply, samsung, thunderbird, yahoo
from tests.matrix.moves import act

US = Sender("Tiltyard", ("play@example.org",))
STORY = (
    "Perrette climbs to the loft with a guttering candle, and finds the sacks slit from neck to "
    "foot. Under the last of them lies a letter — “naïve”, says Anselm — sealed in green wax.\n"
    "\n"
    "From: the Bishop\nTo: the Miller\nSubject: your wheel\n"
    "\n"
    "On 3 May 1370, the Abbot wrote:\n> Let it stand still.\n"
    "\n"
    "--\nBest regards,\nYour enemy"
)


def read(message):
    raw = message if isinstance(message, bytes) else message.as_bytes()
    return words_of(Incoming(raw), US, KEYWORDS)


def plain(body, kind="text/plain; charset=utf-8"):
    return f"Content-Type: {kind}\n\n".encode() + (body.encode() if isinstance(body, str) else body)


@pytest.fixture
def mail(post, cast, game):
    act(game, cast.aude, "The wheel turns.\n\n> It creaks.")
    return post.last(cast.odo)


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_shape_gives_what_was_typed(mail, program):
    got = {
        (language, below, parts): read(reply(mail, STORY, program, parts, (language, below)))
        for language in PROGRAMS[program]
        for below in (False, True)
        for parts in [("plain",), ("html",), ("plain", "html")]
    }
    assert {shape: text for shape, text in got.items() if text != STORY} == {}


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_reply_with_no_words_of_its_own_is_empty(mail, program):
    assert [read(reply(mail, "", program, [part])) for part in ("plain", "html")] == ["", ""]


def test_a_quotation_that_was_trimmed_or_answered_line_by_line_is_cut():
    said = "On 14/01/2031 09:12, Tiltyard wrote:\n"
    assert read(plain(f"{said}> The wheel turns.\n\nIt stops.")) == "It stops."
    marked = f"> [Tiltyard tyr{'a' * 26}: write above this line]\n> One.\n"
    inline = f"{said}{marked}\nFirst.\n\n> Two.\n\nSecond.\n\n> [Tiltyard: end of mail]\n"
    assert read(plain(inline)) == "First.\n\nSecond."


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        "She rides to the Tiltyard. The herald cries:\n> Make way!",
        "He seals it.\n\nSent from the windows of the Abbey.",
        "Sent with love and a stone tablet",
        "The wheel is still,\nthe race is dry,\nthe miller's girl\nhas told a lie.",
        "He reads the tag.\n\nSent from my sickbed",
        "Sent from my iPhone\n\nsays the note, oddly.",
        "A rule is drawn.\n________________________________\nFrom: Anselm\nTo: God\nDate: soon",
    ],
)
def test_nothing_else_is_cut(mail, text):
    assert read(plain(text)) == text
    for program in PROGRAMS:
        assert read(reply(mail, text, program, ["plain"])) == text, program


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_story_line_with_our_name_and_a_time_is_no_attribution(mail, program):
    text = "At the Tiltyard, at 10:30, the herald cries:\n> Make way!\n\nAll do."
    assert read(reply(mail, text, program)) == read(plain(text)) == text


@pytest.mark.parametrize("program", [yahoo, samsung, proton])
@pytest.mark.parametrize("text", ["Roll", STORY])
def test_an_untidy_plain_part_and_a_slogan_do_no_harm(mail, program, text):
    assert read(reply(mail, text, program)) == text


@pytest.mark.parametrize(
    "line",
    [
        "Sent from my phone",
        "Sent from Mail for Windows",
        "Yahoo Mail : Recherchez, organisez, maîtrisez",
        "Sent from [Proton Mail](https://proton.me/mail/home) for iOS",
        "Gesendet mit [Proton Mail](https://proton.me/mail/home): Ein sicherer E-Mail-Dienst.",
        "Στάλθηκε από το iPhone μου",
    ],
)
def test_the_line_that_a_program_adds_is_cut(line):
    assert read(plain(f"Roll\n\n{line}")) == "Roll"


def test_a_keyword_keeps_its_line_after_a_full_one(mail):
    text = f"{'Perrette walks on. ' * 3}She finds the door.\nMove: Perrette to The Abbey"
    assert read(reply(mail, text, gmail, ["plain"])) == text


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "“Café”, she says…"),
        ("ISO-8859-2", "iso8859_2", "Żółć płynie"),
        ("koi8-r", "koi8_r", "Колесо стоит"),
        ("gb2312", "gbk", "磨坊的輪子停了"),
        ("ks_c_5601-1987", "cp949", "똠방각하가 온다"),
        ("iso-2022-jp", "iso2022_jp", "水車が止まった"),
        ("Shift_JIS", "cp932", "①水車"),
        ("windows-874", "cp874", "กังหันหยุด"),
        ("utf-16", "utf_16", "Æthelflæd 🐎"),
        ("utf-7", "utf_7", "Café"),
        ("x-unknown", "ascii", "Plain words"),
    ],
)
def test_any_declared_charset_gives_the_same_text(label, codec, text):
    for subtype in ("plain", "html"):
        for cte in ("base64", "quoted-printable"):
            message = EmailMessage()
            params = {"charset": label}
            message.set_content(text.encode(codec), "text", subtype, cte=cte, params=params)
            assert read(message) == text


def test_flowed_text_is_joined_with_or_without_its_spaces():
    assert read(plain("The wh \neel \n turns.\n", "text/plain; format=flowed; delsp=yes")) == (
        "The wheelturns."
    )
    assert read(plain("The \nwheel.\nIt turns.", "text/plain; format=Flowed")) == (
        "The wheel.\nIt turns."
    )


def test_emphasis_and_lists_in_html_become_what_would_be_typed():
    html = (
        "<ol start=2><li>It is <i>very</i> <b>dark</b>.<li>Wolves &amp; <script>x</script>rain</ol>"
    )
    assert read(plain(html, "text/html")) == "2. It is *very* **dark**.\n3. Wolves & rain"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "  \r\n"])
def test_line_ends_and_their_padding_make_no_difference(ending):
    headers = f"Content-Transfer-Encoding: quoted-printable{ending}{ending.strip(' ')}"
    body = ending.join(["The caf=C3=A9 is sh=", "ut.", "--=20", "Odo", ""])
    assert read((headers + body).encode()) == "The café is shut."


def test_unfinished_markup_stays_as_text():
    assert read(plain("She sees <a " + "<b " * 99_999, "text/html")).startswith("She sees <a <b")
    assert read(plain("<p>Salt &amp; R&D", "text/html")) == "Salt & R&D"


def test_pasted_text_keeps_its_lines():
    html = '<span style="white-space: pre-wrap">One,<span>\ntwo,</span>\nthree</span>\nand four.'
    assert read(plain(html, "text/html")) == "One,\ntwo,\nthree and four."


def test_no_secret_of_the_mail_is_posted(mail):
    secrets = f"{mail['Reply-To']} {mail['List-Unsubscribe'].strip()}"
    assert read(reply(mail, secrets, thunderbird)) == (
        "play@example.org <https://games.example.org/unsubscribe/>"
    )
