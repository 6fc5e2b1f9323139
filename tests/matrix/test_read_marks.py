"""A post that was never on screen stays unread."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.stories import lengthen
from campaigns.notices.waiting import needs_of
from matrix.access import game_for
from matrix.models import Bookmark, Game
from matrix.queries import thread
from matrix.rules.reading import MOST_STRETCHES, Reading
from matrix.services.hosting import prompt_players
from matrix.services.players import mark_read
from matrix.services.remarks import add_remark
from tests.matrix.moves import act, now, rewrite
from tests.pages import client_for, queries_of, soup, words

STRETCHES = st.lists(st.tuples(st.integers(0, 25), st.integers(0, 25)), max_size=6)


def positions(stretches):
    return {one for first, last in stretches for one in range(max(first, 1), last + 1)}


@given(STRETCHES, STRETCHES)
def test_a_reading_is_a_set_of_positions(first, second):
    reading = Reading().plus(first).plus(second)
    expected = positions(first) | positions(second)
    assert (positions(reading.stretches), reading.count) == (expected, len(expected))
    assert positions(reading.unread(3, 30)) == set(range(3, 31)) - expected
    assert reading.position + 1 not in reading
    assert Bookmark(reading=reading).reading == reading


def test_a_bookmark_does_not_grow_with_its_thread_and_errs_towards_unread():
    reading = Reading(1).plus([(3, 9), *((n, n) for n in range(11, 5000, 2))])
    assert (len(reading.beyond), reading.beyond[0], reading.position) == (MOST_STRETCHES, (3, 9), 1)


@pytest.fixture
def behind(cast, game):
    """The host has read 10 posts of 110."""
    lengthen(game, [cast.odo, cast.aude], 108)
    mark_read(game, actor=cast.host, position=10)
    return client_for(cast.host)


def unread(cast, game):
    """The count, which the tile, "Waiting on you" and the thread agree on, and where it opens."""
    client = client_for(cast.host)
    page = client.get(game.get_absolute_url())
    count = int(words(page, "#unread [data-count]"))
    assert soup(page).select_one("#unread").has_attr("hidden") == (not count)
    assert words(client.get("/c/picardy/"), ".tile .pill.gules") == (
        f"{count} unread" * bool(count)
    )
    assert [need.sentence.split()[0] for need in needs_of(cast.host)] == [str(count)] * bool(count)
    return count, int(soup(page).select_one("[data-opens-here]")["data-position"])


@pytest.mark.parametrize(
    "move",
    [
        lambda game, host: rewrite(game.actions.get(number=2), host),
        lambda game, host: prompt_players(game, actor=host),
        lambda game, host: add_remark(game, actor=host, text="Back soon."),
        act,
    ],
    ids=["rewrite", "prompt", "remark", "action"],
)
def test_posting_reads_nothing_but_ones_own_post(cast, game, behind, move):
    move(game, cast.host)
    assert unread(cast, game) == (100, 11)


def test_fetching_a_thread_writes_nothing(cast, game, behind):
    paths = [game.get_absolute_url(), game.posts.get(position=100).get_absolute_url()]
    for client in (behind, client_for(cast.spectator)):
        made = queries_of(lambda client=client: [client.get(path) for path in paths])
        assert [sql for sql in made if sql.startswith(("INSERT", "UPDATE"))] == []
    assert unread(cast, game) == (100, 11)


def test_a_browser_reports_stretches(cast, game, behind):
    answer = behind.post(f"/games/{game.pk}/read/", {"shown": "11-13,40,109-999"})
    assert (answer.status_code, answer["Posts-Read"]) == (204, "1-13,40-40,109-110")
    assert unread(cast, game) == (94, 14)


@pytest.mark.parametrize("shown", ["x", "3-", "1," * 300 + "1", "9" * 20])
def test_a_report_that_makes_no_sense_is_refused(cast, game, behind, shown):
    assert behind.post(f"/games/{game.pk}/read/", {"shown": shown}).status_code == 400


def test_a_position_reads_all_up_to_it_and_never_goes_back(cast, game, behind):
    path = f"/games/{game.pk}/read/"
    for sent in ({"shown": "31-40"}, {"position": 30}, {"position": 5}):
        assert behind.post(path, sent).status_code == 204
    assert unread(cast, game) == (70, 41)
    assert thread.bookmark(game_for(cast.host, game.pk)) == 40


def test_mark_all_read_leaves_what_came_after_the_page(cast, game, behind):
    form = soup(behind.get(game.get_absolute_url())).select_one("#unread")
    sent = {field["name"]: field["value"] for field in form.select("[name]")}
    act(game, cast.gm)
    assert behind.post(form["action"], sent).url == game.get_absolute_url()
    assert unread(cast, game) == (1, 111)


def test_mail_quotes_only_unread_posts_and_a_skipped_one_brings_no_second_mail(cast, game, behind):
    path = f"/games/{game.pk}/read/"
    behind.post(path, {"shown": "12-110"})
    [skipped] = needs_of(cast.host)
    act(game, cast.gm, "New.")
    [both] = needs_of(cast.host)
    texts = [passage.text for passage in both.passages_after(0)]
    assert texts == [game.posts.get(position=11).text, "New."]
    assert set(both.keys) > set(skipped.keys)
    behind.post(path, {"shown": "111"})
    [again] = needs_of(cast.host)
    assert (again.keys, again.extent) == (skipped.keys, skipped.extent)


def test_a_prompt_is_mailed_until_it_has_itself_been_on_screen(cast, game, behind):
    prompt_players(game, actor=cast.gm, addressee=cast.host)
    act(game, cast.gm)
    for shown, is_mailed in [("112", True), ("111", False)]:
        behind.post(f"/games/{game.pk}/read/", {"shown": shown})
        assert bool(needs_of(cast.host)[0].keys) == is_mailed


@pytest.mark.django_db(transaction=True)
def test_reading_a_game_that_has_just_gone_is_no_error(cast, game):
    read = now(game)
    Game.objects.all().delete()
    mark_read(read, actor=cast.odo, position=2)
    assert not Bookmark.objects.exists()
