from collections import Counter

import pytest

from tests.pages import soup
from tests.server.traffic import next_update
from tests.site import all_at_once


@pytest.fixture(scope="module")
def people(site):
    return site.campaign("gm", "odo")


@pytest.fixture
def session(people):
    campaign, gm, _ = people
    path = gm.move(f"{campaign}sessions/new/")
    gm.move(f"{path}phase/", phase="pre_game")
    return path


def argue(player, session, index=0):
    prompt = player.json(session)["prompts"][index]["id"]
    player.move(f"{session}arguments/", prompt=prompt, text=f"Claim {index}.")
    return f"/arguments/{player.json(session)['arguments'][-1]['id']}/"


def test_20_rolls_at_once_give_one_roll(people, session):
    campaign, gm, odo = people
    argument = argue(odo, session)
    gm.move(f"{argument}judge/", target=1)
    answers = all_at_once([lambda who=who: who.post(f"{argument}roll/") for who in [odo, gm] * 10])
    assert Counter(answer.status_code for answer in answers) == {302: 1, 409: 19}
    assert (
        gm.get(f"{campaign}chronicle/?session={gm.json(session)['id']}").text.count("Claim 0.") == 1
    )


def test_arguments_sent_as_the_phase_closes_are_filed_and_lapse_or_come_back(people, session):
    _, gm, odo = people
    prompts = [row["id"] for row in odo.json(session)["prompts"] if row["phase"] == "pre_game"]
    sends = [
        lambda p=p: odo.post(f"{session}arguments/", prompt=p, text="Just in time.")
        for p in prompts
    ]
    _, *answers = all_at_once(
        [lambda: gm.post(f"{session}phase/", phase="at_table", confirm=1), *sends]
    )
    filed = [answer for answer in answers if answer.status_code == 302]
    assert [row["status"] for row in gm.json(session)["arguments"]] == ["lapsed"] * len(filed)
    assert all("Just in time." in answer.text for answer in answers if answer not in filed)


def test_a_socket_that_is_behind_gets_every_part_and_then_only_those_that_differ(
    site, people, session
):
    _, gm, odo = people
    argue(odo, session, 0)
    second = argue(odo, session, 1)
    with site.visitor().socket(session, since=0) as socket:
        assert {"Claim 0.", "Claim 1."} <= set(soup(next_update(socket)).stripped_strings)
        gm.move(f"{second}judge/", target=7)
        parts = soup(next_update(socket)).select("[data-part]")
    assert [part["id"] for part in parts] == [f"argument-{second.split('/')[2]}"]
