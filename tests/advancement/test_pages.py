from datetime import UTC, datetime

import pytest

from advancement.models import Argument, GameSession
from advancement.plug import SESSIONS
from advancement.services import arguing, chronicle, deciding, hooks, sessions
from campaigns.live.frames import update_frame
from campaigns.services.campaigns import create_campaign
from tests.advancement.moves import Evening, status
from tests.factories import CharacterFactory, ContactFactory
from tests.mirror import Mirror
from tests.pages import client_for, queries_of, soup, typed, words


def everything_shown_to(user, evening, argument):
    client, base = client_for(user), evening.path
    paths = [
        base,
        f"{base}brief/",
        f"{base}table/",
        f"{base}notes/",
        f"{base}phase/",
        f"{base[:-1]}.json",
    ]
    paths += [f"/c/picardy/{end}" for end in ("", "chronicle/", "sessions/", "hooks/", "company/")]
    paths += ["/", f"/characters/{argument.character_id}/", f"{base}arguments/"]
    pages = [client.get(path) for path in paths]
    for move in ("edit", "withdraw", "roll", "judge", "send-back", "strike", "correct-die", "hook"):
        pages += [send(f"/arguments/{argument.pk}/{move}/") for send in (client.get, client.post)]
    return "".join(page.text for page in pages) + SESSIONS.changes(evening.session.pk, 0).html


def hidden_fields(page, action):
    fields = soup(page).select_one(f"form[action='{action}']").select("[type=hidden]")
    return {field["name"]: field["value"] for field in fields}


def test_a3_the_chance_is_shown_beside_each_rung_and_beside_the_target(cast, evening):
    evening.judge(evening.argue(cast.odo), 13)
    page = client_for(cast.gm).get(evening.path)
    assert words(page, ".argument .ladder button") == (
        "2+ Almost certain 95% 4+ Very likely 85% 7+ Likely 70% 11+ Even 50% "
        "15+ Unlikely 30% 18+ Very unlikely 15% 20+ Nearly impossible 5%"
    )
    assert "Needs 13 or more. A 40% chance." in words(page, ".argument .verdict")
    evening.judge(evening.argue(cast.aude), 5)
    assert "Needs 5 or more. An 80% chance." in words(client_for(cast.gm).get(evening.path))


def test_a4_motives_hopes_and_departures_that_succeed_make_the_adventure_brief(cast, evening):
    for kind in ("rumour", "motive", "hope", "departure", "far_away"):
        evening.succeed(cast.odo, kind, f"A {kind}.")
    evening.fail(cast.aude, "hope", "A miss.")
    client, wanted = client_for(cast.spectator), ["A motive.", "A hope.", "A departure."]
    assert words(client.get(evening.path), "#brief li") == " ".join(wanted)
    printed = words(client.get(f"{evening.path}brief/"))
    assert [text for text in [*wanted, "A miss."] if text in printed] == wanted


def test_a6_a_second_try_links_to_the_first(cast, evening):
    first, later = evening.fail(cast.odo), Evening(cast)
    later.argue(cast.odo, text="", retry_of=first.pk)
    link = soup(client_for(cast.spectator).get(later.path)).find("a", string="Second try")
    assert link["href"] == first.get_absolute_url()


def test_a7_a_roll_button_that_shows_an_old_target_does_not_roll(cast, evening):
    argument = evening.judge(evening.argue(cast.odo), 4)
    odo, path = client_for(cast.odo), f"/arguments/{argument.pk}/roll/"
    button = hidden_fields(odo.get(evening.path), path)
    evening.judge(argument, 18)
    assert (odo.post(path, button).status_code, status(argument)) == (409, "judged")


def test_a7_a_gms_page_that_shows_an_old_text_neither_judges_it_nor_sends_it_back(cast, evening):
    argument = evening.argue(cast.odo)
    gm, path = client_for(cast.gm), f"/arguments/{argument.pk}/"
    sent = hidden_fields(gm.get(evening.path), f"{path}judge/") | {"target": 2, "note": "Why?"}
    arguing.edit_argument(argument, actor=cast.odo, claim=arguing.Claim("I am king."))
    answers = [gm.post(path + move, sent).status_code for move in ("judge/", "send-back/")]
    assert (answers, status(argument)) == ([409, 409], "waiting")


def test_a10_the_record_says_what_a_gm_entered_corrected_and_rolled(cast, evening, aymer):
    entered = deciding.correct_die(evening.at_table(aymer, real_die=1), actor=cast.gm, real_die=17)
    rolled = deciding.roll_argument(evening.judge(evening.argue(cast.aude)), actor=cast.gm)
    page = client_for(cast.spectator).get(evening.path)
    record = words(page, f"#argument-{entered.pk}")
    assert "Entered by maud, the GM" in record
    assert "A real die, entered by maud. Corrected from 1." in record
    assert "Rolled by maud." in words(page, f"#argument-{rolled.pk}")


def test_a11_a_gms_own_entry_is_in_the_chronicle_for_everyone(cast):
    chronicle.add_entry(cast.campaign, actor=cast.gm, writing=chronicle.Writing("Long ago."))
    page = client_for(cast.spectator).get("/c/picardy/chronicle/")
    assert words(page, ".timeline .prose") == "Long ago."


def test_a11_hooks_and_notes_never_reach_a_player(cast, evening):
    cast.set_visibility("public")
    argument = evening.succeed(cast.odo)
    hooks.update_hook(
        argument.hook, actor=cast.gm, session=evening.session, used=False, text="MARKER 1"
    )
    hooks.add_hook(cast.campaign, actor=cast.gm, text="MARKER 2")
    sessions.write_notes(evening.session, actor=cast.gm, notes="MARKER 3")
    for user in (None, cast.spectator, cast.odo):
        assert "MARKER" not in everything_shown_to(user, evening, argument)
    brief = words(client_for(cast.gm).get(f"{evening.path}brief/"))
    assert [f"MARKER {number}" in brief for number in (1, 2, 3)] == [True, False, True]


def test_a8_struck_words_reach_only_the_gms_and_the_author(cast, aymer):
    cast.set_visibility("public")
    evening = Evening(cast, "post_game")
    marked = {"because": "MARKER", "contact": "MARKER", "character_id": aymer.pk}
    argument = evening.succeed(cast.odo, "bond", "MARKER", **marked)
    assert "MARKER" in everything_shown_to(None, evening, argument)
    evening.strike(argument)
    for user in (None, cast.spectator, cast.aude):
        assert "MARKER" not in everything_shown_to(user, evening, argument)
    assert "Struck by maud: It cannot be. 11 Needed 11." in words(
        client_for(None).get(evening.path)
    )
    for user in (cast.gm, cast.odo):
        assert "MARKER" in client_for(user).get(evening.path).text


def test_a_note_and_a_withdrawn_text_are_not_for_other_players(cast, evening):
    argument = deciding.send_back(
        evening.argue(cast.odo, text="SECRET"), actor=cast.gm, note="MARKER"
    )
    assert "MARKER" in client_for(cast.odo).get(evening.path).text
    assert "MARKER" not in everything_shown_to(cast.aude, evening, argument)
    arguing.withdraw_argument(argument, actor=cast.odo)
    assert "SECRET" not in everything_shown_to(cast.aude, evening, argument)


def test_the_fixed_addresses_play_a_whole_argument(cast):
    gm, odo = client_for(cast.gm), client_for(cast.odo)
    path = gm.post("/c/picardy/sessions/new/", {"title": "One"})["Location"]
    gm.post(f"{path}phase/", {"phase": "pre_game"})
    prompt = odo.get(f"{path[:-1]}.json").json()["prompts"][0]
    odo.post(f"{path}arguments/", {"prompt": prompt["id"], "text": "Wolves."})
    argument = Argument.objects.get()
    assert gm.post(f"{path}phase/", {"phase": "closed"}).status_code == 409
    gm.post(f"/arguments/{argument.pk}/judge/", {"target": 1})
    assert odo.post(f"/arguments/{argument.pk}/roll/", {"target": 2}).status_code == 409
    assert (
        odo.post(f"/arguments/{argument.pk}/roll/")["Location"] == f"{path}#argument-{argument.pk}"
    )
    [row] = odo.get(f"{path[:-1]}.json").json()["arguments"]
    assert (row["text"], row["target"], row["status"]) == ("Wolves.", 1, "succeeded")


@pytest.mark.parametrize("target", ["0", "21", "hard"])
def test_a_bad_target_is_refused_as_typed(cast, evening, target):
    page = client_for(cast.gm).post(
        f"/arguments/{evening.argue(cast.odo).pk}/judge/", {"target": target}
    )
    assert (page.status_code, typed(page, "target")) == (400, target)
    assert "from 1 to 20" in words(page, "[role=alert]")


def test_a_bad_die_at_the_table_is_refused_with_the_text_kept(cast, evening, aymer):
    data = {
        "prompt": evening.pick("hope"),
        "character": aymer.pk,
        "text": "Gold.",
        "target": 7,
        "die": 25,
    }
    page = client_for(cast.gm).post(f"{evening.path}table/", data)
    assert (page.status_code, typed(page), typed(page, "die")) == (400, "Gold.", "25")
    assert words(page, "#table option[selected]") == "What are you hoping to come across? Sir Aymer"


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("closed", "phase is not open"),
        ("foreign prompt", "this game session's prompts"),
        ("foreign character", "from this campaign"),
        ("no number", "Prompt: Enter a whole number"),
    ],
)
def test_a_refused_argument_keeps_its_text(cast, evening, fault, reason):
    data = {"prompt": evening.pick("rumour"), "text": "Long labour.", "because": "Reasons."}
    if fault == "closed":
        evening.move_to("closed")
    elif fault == "foreign character":
        data["character"] = CharacterFactory().pk
    else:
        other = create_campaign(actor=cast.gm, name="Artois", visibility="open")
        foreign = sessions.create_session(other, actor=cast.gm, billing=sessions.Billing())
        data["prompt"] = foreign.picks.first().pk if fault == "foreign prompt" else "first"
    page = client_for(cast.odo).post(f"{evening.path}arguments/", data)
    assert page.status_code in (400, 409)
    assert (typed(page), typed(page, "because")) == ("Long labour.", "Reasons.")
    assert reason in words(page, "[role=alert]")


def test_a_date_is_typed_in_one_zone_and_shown_in_each_readers(cast):
    data = {"date": "2031-01-10T03:30", "time_zone": "Europe/Paris"}
    gm = client_for(cast.gm)
    path = gm.post("/c/picardy/sessions/new/", data)["Location"]
    assert GameSession.objects.get().starts_at == datetime(2031, 1, 10, 2, 30, tzinfo=UTC)
    assert typed(gm.get(f"{path}edit/"), "date") == "2031-01-10T03:30"
    cast.odo.time_zone = "America/New_York"
    cast.odo.save()
    assert words(client_for(cast.odo).get(path), "#session-title time") == "9 Jan 2031, 21:30 EST"
    assert gm.post(f"{path}edit/", data | {"date": "0001-01-01T00:00"}).status_code == 400


def test_the_desk_says_what_waits_and_who_has_yet_to_answer(cast, evening):
    sessions.pick_prompts(
        evening.session, actor=cast.gm, picks=[(cast.campaign.prompts.first().pk, "pre_game")]
    )
    evening.argue(cast.odo)
    evening.judge(evening.argue(cast.host))
    desk = words(client_for(cast.gm).get(evening.path), ".tally li")
    assert desk == "To judge 1 Waiting for a roll 1 Yet to answer 1 aude0 of 1"


def test_the_chronicle_is_filtered_by_kind_character_and_game_session(cast, evening, aymer):
    evening.succeed(cast.odo, "far_away", "Far.")
    later = Evening(cast, "post_game")
    later.succeed(cast.odo, "elsewhere", "Else.")
    later.succeed(cast.odo, "growth", "Grown.", character_id=aymer.pk)
    client = client_for(cast.spectator)
    for query, expected in [
        ("", "Else. Grown. Far."),
        ("kind=world", "Else. Far."),
        ("kind=growth", "Grown."),
        (f"character={aymer.pk}", "Grown."),
        (f"session={evening.session.pk}&kind=world", "Far."),
        (f"character={CharacterFactory().pk}", ""),
    ]:
        assert words(client.get(f"/c/picardy/chronicle/?{query}"), ".timeline .prose") == expected


def test_a_characters_page_has_their_growth_in_order_and_each_contacts_history(cast, aymer):
    ContactFactory(character=aymer, name="Wat")
    first, second = Evening(cast, "post_game"), Evening(cast, "post_game")
    second.succeed(cast.odo, "growth", "Later.", character_id=aymer.pk)
    first.succeed(cast.odo, "growth", "Earlier.", character_id=aymer.pk)
    first.succeed(cast.odo, "bond", "Friends.", character_id=aymer.pk, contact="Wat")
    page = client_for(cast.aude).get(aymer.get_absolute_url())
    assert words(page, "section > .timeline .prose") == "Earlier. Later."
    assert words(page, "article h3, article .timeline .prose") == "Wat Friends."


def test_an_open_page_plus_its_pushes_equals_a_fresh_load(cast, evening, aymer):
    cast.set_visibility("public")
    mirror, made = Mirror(client_for(None), evening.path), []
    for move in [
        lambda: made.append(evening.argue(cast.odo, "hope")),
        lambda: made.append(evening.argue(cast.aude, "hope")),
        lambda: evening.decide(made[0], 20),
        lambda: arguing.withdraw_argument(made[1], actor=cast.aude),
        lambda: evening.argue(cast.aude),
        lambda: evening.move_to("post_game"),
        lambda: evening.at_table(aymer, "growth"),
        lambda: evening.strike(made[0]),
        lambda: evening.move_to("closed"),
    ]:
        move()
        mirror.apply(
            update_frame(mirror.version, SESSIONS.changes(evening.session.pk, mirror.version))
        )
        mirror.assert_fresh()
    assert len(soup(str(mirror.page)).select(".argument")) == 3


def test_query_counts_do_not_grow_with_game_sessions_or_arguments(cast, aymer):
    def play(players):
        evening = Evening(cast)
        for player in players:
            evening.succeed(player)
            evening.succeed(player, "hope")
            evening.argue(player, "motive")
        evening.fail(cast.odo, "far_away")
        evening.move_to("post_game")
        for player in players:
            evening.succeed(player, "growth", character_id=aymer.pk)
            evening.succeed(player, "bond", character_id=aymer.pk, contact=player.username)
        return evening

    def counts(evening):
        paths = [evening.path + end for end in ("", "brief/", "table/")] + [
            f"{evening.path[:-1]}.json"
        ]
        paths += [f"/c/picardy/{end}" for end in ("", "sessions/", "chronicle/", "hooks/")]
        paths += ["/", aymer.get_absolute_url()]
        clients = [client_for(cast.gm), client_for(cast.odo)]
        return [len(queries_of(lambda c=c, p=p: c.get(p))) for c in clients for p in paths]

    few = counts(play([cast.aude]))
    crowd = [cast.member(f"extra{number}") for number in range(8)]
    assert counts([play(crowd) for _ in range(4)][-1]) == few


@pytest.mark.parametrize("opening", ["", "because ", "Because: ", "BECAUSE… ", "*Because* "])
def test_a_reason_opens_with_one_because(cast, evening, opening):
    evening.argue(cast.odo, because=f"{opening}it is cold, because it is winter.")
    shown = words(client_for(cast.aude).get(evening.path), ".because")
    assert shown == "Because it is cold, because it is winter."
