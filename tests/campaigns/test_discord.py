import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from advancement.services.deciding import correct_die, send_back
from advancement.services.hooks import add_hook
from advancement.services.prompts import update_prompt
from advancement.services.sessions import (
    Billing,
    delete_session,
    pick_prompts,
    update_session,
    write_notes,
)
from campaigns.models import SiteSettings, Webhook
from campaigns.notices import discord as sender
from campaigns.notices.webhook_address import clean_webhook_address
from campaigns.services.announcing import remove_webhook, set_webhook
from joust.services.riding import annul_joust
from matrix.services.hosting import prompt_players
from tests.advancement.moves import Evening
from tests.factories import CharacterFactory
from tests.joust.moves import hold, match, ride
from tests.matrix.moves import act, correct, deny, veto
from tests.pages import client_for, refused, words
from tests.peers import Discord


@pytest.fixture
def discord(cast):
    with Discord() as server:
        SiteSettings.objects.create(webhook_origins=server.origin)
        set_webhook(cast.campaign, actor=cast.gm, url=server.url)
        yield server
    sender._pause["until"] = 0


def flush(seconds=0):
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds)):
        while sender.send_due_announcements():
            pass


def told(cast):
    """What the GM reads on the desk, which the admin must say too."""
    client = client_for(cast.gm)
    notices = words(client.get("/c/picardy/"), "aside .notice")
    assert words(client.get("/gm/"), ".messagelist").removeprefix("Picardy: ") == notices
    return notices


def save_address(cast, url, **more):
    assert client_for(cast.gm).post("/c/picardy/discord/", {"url": url} | more).status_code == 302
    flush()


def test_actions_verdicts_and_results_are_announced_in_order(cast, game, discord):
    deny(act(game, cast.odo, "It *rains*."), cast.aude)
    Evening(cast).succeed(cast.odo)
    tournament = hold(cast, 2)
    final = ride(cast, tournament.jousts.get())
    assert discord.calls == []
    flush()
    assert [message.split("\n")[0] for message in discord.said] == [
        "**The Stopped Wheel: odo adds #1, about Perrette**",
        "**The Stopped Wheel: aude rolls against #1**",
        "**Session 1: pre-game is open for arguments**",
        "**Session 1: odo needs 11 and rolls 11. It happens**",
        f"**The Tourney, Final: {final.first} beats {final.second} 5–0**",
        f"**{final.first} is the champion of The Tourney**",
    ]
    assert "\n> It rains.\n<http" in discord.said[0]
    assert "2 and 4 make 6, so it is denied." in discord.said[1]


def test_no_text_pings_anyone_or_becomes_markup(cast, game, discord):
    act(game, cast.odo, "@everyone <@&42> ||x|| https://example.org/a_b\n# Big\n1. One")
    flush()
    [call] = discord.calls
    assert (call.body["allowed_mentions"], call.path[-9:]) == ({"parse": []}, "wait=true")
    assert call.body["content"].split("\n")[1:4] == [
        r"> \@everyone \<\@&42\> \|\|x\|\| https://example.org/a_b",
        r"> \# Big",
        r"> 1\. One",
    ]


@pytest.mark.parametrize("text", ["a" + "💥" * 5000, "a" + "|" * 5000, "word " * 299 + "x" * 900])
def test_a_long_action_is_cut_to_fit_and_keeps_its_link(cast, game, discord, text):
    action = act(game, cast.odo, text)
    flush()
    assert discord.said[0].endswith(f"…\n<http://127.0.0.1:8000{action.get_absolute_url()}>")


@pytest.mark.parametrize("is_sent_first", [True, False])
def test_what_is_vetoed_or_struck_leaves_the_channel_or_never_enters(
    cast, game, discord, is_sent_first
):
    evening = Evening(cast)
    action, argument = act(game, cast.odo, "MARKER"), evening.succeed(cast.odo, text="MARKER")
    if is_sent_first:
        flush()
        assert len(discord.said) == 3
    veto(action, cast.host), evening.strike(argument)
    flush()
    [phase] = discord.said
    assert "pre-game is open" in phase
    assert len(discord.calls) == (5 if is_sent_first else 1)


def test_a_correction_or_an_annulment_edits_its_message(cast, game, discord):
    action = act(game, cast.odo, "Teh rain.")
    argument = Evening(cast).at_table(CharacterFactory(campaign=cast.campaign), real_die=1)
    tournament = hold(cast, 2)
    joust = ride(cast, tournament.jousts.get())
    flush()
    correct(action, cast.odo, "The rain.")
    correct_die(argument, actor=cast.gm, real_die=19)
    annul_joust(joust, actor=cast.gm, reason="A bent card.")
    flush()
    first, _phase, second, third = discord.said
    assert ("The rain." in first, "rolls 19" in second, "is annulled" in third) == (True,) * 3
    ride(cast, match(tournament, joust.match))
    flush()
    assert "is the champion" in discord.said[-1]


@pytest.mark.parametrize(
    ("mishap", "seconds"),
    [
        ((429, {"retry_after": 30.5, "global": False}, {"Retry-After": 31}), 30),
        ((429, None, {"Retry-After": 60}), 59),
        ((502, None, {}), 1),
        ((403, "<html>Blocked</html>", {}), 1),
        ((403, {"code": 40333}, {}), 1),
    ],
)
def test_a_refusal_for_now_is_waited_out_and_the_order_kept(cast, game, discord, mishap, seconds):
    discord.mishaps = [mishap]
    act(game, cast.odo, "First.")
    flush()
    act(game, cast.aude, "Second.")
    flush(seconds - 1)
    assert len(discord.calls) == 1
    flush(seconds + 2)
    assert [message.split("\n")[1] for message in discord.said] == ["> First.", "> Second."]


def test_a_spent_bucket_is_waited_out_before_any_429(cast, game, discord):
    discord.headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 20.5}
    act(game, cast.odo), act(game, cast.aude)
    assert [(flush(seconds), len(discord.said))[1] for seconds in (0, 18, 22)] == [1, 1, 2]


def test_a_global_limit_holds_back_even_a_fresh_webhook(cast, game, discord):
    discord.mishaps = [(429, {"retry_after": 600, "global": True}, {})]
    act(game, cast.odo)
    flush()
    set_webhook(cast.campaign, actor=cast.gm, url=f"{discord.url}2")
    flush()
    assert len(discord.calls) == 1


def test_a_deleted_webhook_is_not_called_again_and_the_gm_is_told(cast, game, discord):
    discord.mishaps = [(404, {"code": 10015}, {})]
    act(game, cast.odo, "Kept.")
    flush(), act(game, cast.aude), flush(3600)
    assert len(discord.calls) == 1
    assert "no longer knows this webhook" in words(client_for(cast.gm).get("/c/picardy/"))
    client_for(cast.gm).post("/c/picardy/discord/", {"url": f"{discord.url}2"})
    flush()
    assert ["Kept." in message for message in discord.said] == [True, False]


def test_a_redirect_is_not_followed_and_a_withdrawn_server_is_not_called(cast, game, discord):
    discord.mishaps = [(307, None, {"Location": f"{discord.origin}/elsewhere"})]
    act(game, cast.odo)
    flush()
    SiteSettings.objects.update(webhook_origins="")
    flush(60)
    assert len(discord.calls) == 1


def test_only_discords_own_addresses_are_taken(db):
    """These are only parsed."""
    tail = "/api/webhooks/12/a-B_c"
    assert clean_webhook_address(f" https://Canary.discord.com{tail}?thread_id=7&x=1 ") == (
        "https://canary.discord.com/api/v10/webhooks/12/a-B_c?thread_id=7"
    )
    for origin in [
        *("http://discord.com", "https://discord.com:8443", "https://discord.com.example.org"),
        *("https://discord.com@example.org", "https://example.org\\@discord.com", "https://[", ""),
        *("https://notdiscord.com", "http://127.0.0.1:1", "https://discord.com/api/users/.."),
    ]:
        with refused("must be a Discord webhook"):
            clean_webhook_address(origin + tail)


def test_a_gms_notes_and_hooks_are_never_announced(cast, discord):
    evening = Evening(cast)
    write_notes(evening.session, actor=cast.gm, notes="MARKER")
    add_hook(cast.campaign, actor=cast.gm, text="MARKER", session=evening.session)
    send_back(evening.argue(cast.aude), actor=cast.gm, note="MARKER")
    evening.succeed(cast.odo)
    flush()
    assert ["MARKER" in message for message in discord.said] == [False, False]


def test_the_site_names_itself_as_discord_requires(cast, game, discord):
    act(game, cast.odo)
    flush()
    assert re.fullmatch(r"DiscordBot \(https?://\S+, \d[\w.]+\)", discord.calls[0].agent)


def test_a_forums_webhook_keeps_everything_until_the_gm_names_a_post(cast, game, discord):
    discord.is_forum = True
    act(game, cast.odo, "First.")
    flush(), act(game, cast.aude, "Second."), flush(3600)
    assert (len(discord.calls), "add ?thread_id=" in told(cast)) == (1, True)
    assert "thread_id" not in words(client_for(cast.odo).get("/c/picardy/"))
    save_address(cast, f"{discord.url}?thread_id=7")
    assert [message.split("\n")[1] for message in discord.said] == ["> First.", "> Second."]
    assert told(cast) == ""


@pytest.mark.parametrize("is_reopened_by_hand", [True, False])
def test_changes_in_an_archived_thread_wait_until_it_reopens(
    cast, game, discord, is_reopened_by_hand
):
    rude, last = act(game, cast.aude, "MARKER"), act(game, cast.odo, "Teh rain.")
    flush()
    discord.is_archived = True
    correct(last, cast.odo, "The rain."), veto(rude, cast.host)
    flush()
    assert re.match("2 messages on Discord .* archived .* reopen it", told(cast))
    if is_reopened_by_hand:
        discord.is_archived = False
    else:
        act(game, cast.aude)
    flush(601 if is_reopened_by_hand else 0)
    assert ("The rain." in discord.said[0], told(cast)) == (True, "")


def test_a_locked_thread_keeps_new_messages_in_order(cast, game, discord):
    discord.mishaps = [(403, {"code": 160005}, {})]
    act(game, cast.odo, "First."), act(game, cast.aude, "Second.")
    flush()
    assert (discord.said, "Unlock it" in told(cast)) == ([], True)
    save_address(cast, discord.url)
    assert [message.split("\n")[1] for message in discord.said] == ["> First.", "> Second."]


@pytest.mark.parametrize(("code", "advice"), [(200000, "AutoMod"), (50035, "error 50035")])
@pytest.mark.parametrize("give_up", ["", "on"])
def test_one_refused_message_is_kept_for_the_gm_and_holds_up_no_other(
    cast, game, discord, code, advice, give_up
):
    discord.mishaps = [(400, {"code": code}, {})]
    act(game, cast.odo), act(game, cast.aude)
    flush(), flush(3600)
    assert (len(discord.said), advice in told(cast)) == (1, True)
    save_address(cast, discord.url, give_up=give_up)
    assert (len(discord.said), told(cast)) == (1 if give_up else 2, "")


@pytest.mark.parametrize("is_vetoed_first", [True, False])
@pytest.mark.parametrize("is_replaced", [True, False])
def test_a_veto_reaches_a_channel_that_the_campaign_has_left(
    cast, game, discord, is_replaced, is_vetoed_first
):
    action = act(game, cast.odo, "MARKER")
    flush()
    if is_vetoed_first:
        veto(action, cast.host)
    save_address(cast, f"{discord.url}2" if is_replaced else "")
    if not is_vetoed_first:
        veto(action, cast.host)
    act(game, cast.aude, "Later.")
    flush()
    assert [(call.method, call.path) for call in discord.calls[1:]] == [
        ("DELETE", "/api/webhooks/1/secret/messages/1"),
        *[("POST", "/api/webhooks/1/secret2?wait=true")] * is_replaced,
    ]
    assert Webhook.objects.exists() == is_replaced


def test_a_veto_reaches_a_message_that_was_on_its_way_as_the_webhook_went(
    cast, game, discord, monkeypatch
):
    action, request = act(game, cast.odo, "MARKER"), sender._request

    def remove_meanwhile(*arguments):
        monkeypatch.undo()
        remove_webhook(cast.campaign, actor=cast.gm)
        veto(action, cast.host)
        return request(*arguments)

    monkeypatch.setattr(sender, "_request", remove_meanwhile)
    flush()
    assert ([call.method for call in discord.calls], discord.said) == (["POST", "DELETE"], [])


def test_the_gm_is_told_of_vetoed_words_that_a_deleted_webhook_cannot_take_down(
    cast, game, discord
):
    action = act(game, cast.odo, "MARKER")
    flush(), save_address(cast, "")
    discord.mishaps = [(404, {"code": 10015}, {})]
    veto(action, cast.host)
    flush(), flush(3600)
    assert (len(discord.calls), "Delete it there by hand" in told(cast)) == (2, True)
    save_address(cast, "", give_up="on")
    assert told(cast) == ""


def test_a_phase_is_announced_with_its_prompts_and_kept_true(cast, discord):
    evening = Evening(cast, "planned")
    first, second, *_ = cast.campaign.prompts.all()
    pick_prompts(evening.session, actor=cast.gm, picks=[(first.pk, "pre_game")])
    flush()
    assert discord.calls == []

    def after(move, *args, **answers):
        move(*args, **answers), flush()
        return [message.split("\n")[:-1] for message in discord.said]

    opened = ["**Session 1: pre-game is open for arguments**", f"> • {first}"]
    assert after(evening.move_to, "pre_game") == [opened]
    assert after(evening.move_to, "planned") == []
    assert after(evening.move_to, "pre_game") == [opened]
    wording = {"text": "@everyone?", "kind": first.kind, "phase": first.phase}
    assert after(update_prompt, first, actor=cast.gm, **wording)[0][1] == r"> • \@everyone?"
    [over] = after(evening.move_to, "post_game")
    assert over[0] == "**Session 1: pre-game is over**"
    picks = [(first.pk, "pre_game"), (second.pk, "post_game")]
    after(pick_prompts, evening.session, actor=cast.gm, picks=picks)
    renamed = after(update_session, evening.session, actor=cast.gm, billing=Billing("Wolves"))
    assert renamed[1] == ["**Session 1: Wolves: post-game is open for arguments**", f"> • {second}"]
    assert after(delete_session, evening.session, actor=cast.gm) == []


def test_a_hosts_prompt_is_announced(cast, game, discord):
    prompt_players(game, actor=cast.host, addressee=cast.odo, text="Who *knocks*?")
    prompt_players(game, actor=cast.host)
    flush()
    assert [message.split("\n")[:-1] for message in discord.said] == [
        ["**The Stopped Wheel: hugh asks odo what happens next**", "> Who knocks?"],
        ["**The Stopped Wheel: hugh asks everyone what happens next**"],
    ]
