"""Every address against every kind of visitor."""

import re
from dataclasses import asdict

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve

from campaigns.models import Campaign
from tests.factories import PASSWORD, SCENARIO
from tests.pages import client_with, queries_of, soup
from tests.push_service import Subscription

# Statuses for: signed out, outsider, spectator, player, GM. The campaign is private, and the
# player is not the host, and has made nothing but the argument and the knight in the riding joust.
ANYONE = (200, 200, 200, 200, 200)
NOBODY = (405, 405, 405, 405, 405)
MEMBERS_READ = (404, 404, 200, 200, 200)
GMS_READ = (404, 404, 404, 404, 200)
SIGNED_IN = (302, 200, 200, 200, 200), (403, 302, 302, 302, 302)
MEMBERS = (302, 404, 200, 200, 200), (403, 404, 302, 302, 302)
PLAYERS = (302, 404, 403, 200, 200), (403, 404, 403, 302, 302)
POSTERS = (302, 404, 200, 200, 200), (403, 404, 403, 302, 302)
GMS = (302, 404, 403, 403, 200), (403, 404, 403, 403, 302)
CALLERS = MEMBERS[0], GMS[1]
AUTHOR = (302, 404, 403, 200, 403), (403, 404, 403, 302, 403)
GMS_UNSEEN = (302, 404, 404, 404, 200), (403, 404, 404, 404, 302)
SIGNED_OUT_ONLY = (200, 302, 302, 302, 302), None
SENT_ON = (302, 302, 302, 302, 302), None

TEXT = {"text": "Something else happens.", "focus": "Perrette"}
NAME = {"name": "A name", "visibility": "private"}
ALT = {"alt": "A field"}
ARGUMENT = {"prompt": "{pick}", "text": "Something happens."}
PROMPT = {"text": "Who?", "kind": "hope", "phase": "pre_game"}
TERMS = {"name": "A name", "format": "single"}
ARMS = {"field": "or", "design": "fess", "tincture": "vert"}

# Address: GET statuses, POST statuses (None where allauth decides), and what to post.
TABLE = {
    "/": (ANYONE, NOBODY),
    "/healthz": (ANYONE, ANYONE),
    "/profile/": (*SIGNED_IN, ARMS),
    "/profile/arms/?field=or&design=fess&tincture=vert": (SIGNED_IN[0], (403, 200, 200, 200, 200)),
    "/profile/delete/": (*SIGNED_IN, {"password": PASSWORD}),
    "/profile/mail/end-codes/": SIGNED_IN,
    "/profile/mail/resume/": SIGNED_IN,
    "/rules/mail/": (ANYONE, NOBODY),
    "/profile/tokens/": (SIGNED_IN[0], NOBODY),
    "/profile/tokens/new/": (SIGNED_IN[0], (403, *[200] * 4), {"name": "Bot", "scope": "read"}),
    "/profile/tokens/{token.pk}/revoke/": ((302, 404, 404, 200, 404), (403, 404, 404, 302, 404)),
    "/profile/devices/": (*SIGNED_IN, Subscription("http://127.0.0.1:1/one").form),
    "/profile/devices/{device.pk}/remove/": ((302, 404, 404, 200, 404), (403, 404, 404, 302, 404)),
    "/profile/calendar/": (SIGNED_IN[0], NOBODY),
    "/profile/calendar/renew/": SIGNED_IN,
    "/profile/calendar/stop/": SIGNED_IN,
    "/calendar/{feed.token}.ics": (ANYONE, NOBODY),
    "/service-worker.js": (ANYONE, NOBODY),
    "/waiting/": (NOBODY, (403, 200, 200, 200, 200)),
    "/unsubscribe/{mailbox.token}/": (ANYONE, ANYONE),
    "/campaigns/new/": (*SIGNED_IN, NAME),
    "/c/picardy/": (MEMBERS_READ, NOBODY),
    "/c/picardy/settings/": (*GMS, NAME),
    "/c/picardy/search/?q=e": (MEMBERS_READ, NOBODY),
    "/c/picardy/discord/": GMS,
    "/c/picardy/archive.json": ((404, 404, 403, 403, 200), NOBODY),
    "/c/picardy/archive.zip": ((404, 404, 403, 403, 200), NOBODY),
    "/campaigns/import/": (SIGNED_IN[0], (403, 400, 400, 400, 400)),
    "/campaigns/import/{import.pk}/": ((302, 404, 404, 200, 404), NOBODY),
    "/c/picardy/unclaimed/": ((404, 404, 403, 403, 200), NOBODY),
    "/unclaimed/{stand_in.pk}/renew/": GMS_UNSEEN,
    "/claim/{stand_in.token}/": (ANYONE, SIGNED_IN[1]),
    "/c/picardy/sequel/": (*GMS, {"name": "Artois", "take": "world"}),
    "/c/picardy/world/import/": (*GMS, {"roster": "Old Wat: a cook"}),
    "/c/picardy/games/import/": (PLAYERS[0], (403, 404, 403, 400, 400)),
    "/games/{game.pk}/scenario.json": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/again/": PLAYERS,
    "/c/picardy/archive/": GMS,
    "/c/picardy/restore/": GMS,
    "/c/picardy/delete/": (*GMS, {"name": "Picardy"}),
    "/c/picardy/company/": (MEMBERS_READ, NOBODY),
    "/c/picardy/characters/names/?q=a": (MEMBERS_READ, NOBODY),
    "/c/picardy/contacts/names/": (MEMBERS_READ, NOBODY),
    "/c/picardy/sessions/names/": (MEMBERS_READ, NOBODY),
    "/c/picardy/knights/names/": (MEMBERS_READ, NOBODY),
    "/c/picardy/join/": POSTERS,
    "/c/picardy/leave/": (MEMBERS[0], (403, 404, 302, 302, 409)),
    "/members/{member.pk}/role/": (*GMS, {"role": "gm"}),
    "/members/{member.pk}/remove/": GMS,
    "/bans/{ban.pk}/lift/": GMS_UNSEEN,
    "/c/picardy/invitations/new/": (*GMS, {"role": "gm"}),
    "/c/picardy/invitations/send/": (*GMS, {"role": "gm", "addresses": "guy@example.org"}),
    "/invitations/{invitation.pk}/revoke/": GMS_UNSEEN,
    "/invite/{invitation.token}/": (ANYONE, SIGNED_IN[1]),
    "/c/picardy/characters/new/": (*PLAYERS, NAME),
    "/characters/{character.pk}/": (MEMBERS_READ, NOBODY),
    "/characters/{character.pk}/edit/": (*GMS, NAME),
    "/characters/{character.pk}/delete/": (GMS[0], (403, 404, 403, 403, 409)),
    "/characters/{character.pk}/contacts/new/": (*GMS, NAME),
    "/contacts/{contact.pk}/edit/": (*GMS, NAME),
    "/contacts/{contact.pk}/delete/": GMS,
    "/contacts/{contact.pk}/person/": (*GMS, {"is_new": "on"}),
    "/characters/{character.pk}.json": (MEMBERS_READ, NOBODY),
    "/characters/{character.pk}/picture/": (*GMS, ALT),
    "/rules/world/": (ANYONE, NOBODY),
    "/c/picardy/world/": (MEMBERS_READ, NOBODY),
    "/c/picardy/world/names/": (MEMBERS_READ, NOBODY),
    "/c/picardy/world/new/": (*PLAYERS, NAME),
    "/world/{place.pk}/": (MEMBERS_READ, NOBODY),
    "/world/{place.pk}.json": (MEMBERS_READ, NOBODY),
    "/world/{hidden.pk}/": (GMS_READ, NOBODY),
    "/world/{hidden.pk}.json": (GMS_READ, NOBODY),
    "/world/{place.pk}/edit/": (*GMS, NAME),
    "/world/{place.pk}/picture/": (*GMS, ALT),
    "/world/{place.pk}/merge/": (*GMS, {"into": "{character.pk}"}),
    "/world/{hidden.pk}/hide/": GMS_UNSEEN,
    "/world/{hidden.pk}/reveal/": GMS_UNSEEN,
    "/world/{character.pk}/retire/": GMS,
    "/world/{character.pk}/recall/": GMS,
    "/appearances/{appearance.pk}/strike/": GMS,
    "/appearances/{appearance.pk}/restore/": GMS,
    "/pictures/{picture.pk}/small": (MEMBERS_READ, NOBODY),
    "/pictures/{hidden_picture.pk}/small": (GMS_READ, NOBODY),
    "/c/picardy/picture/": (*GMS, ALT),
    "/c/picardy/map/": (MEMBERS_READ, NOBODY),
    "/c/picardy/map/picture/": (*GMS, ALT),
    "/c/picardy/map/pins/": (PLAYERS[0], (403, 404, 403, 400, 302), {"place": "{place.pk}"}),
    "/c/picardy/book/": (MEMBERS_READ, NOBODY),
    "/c/picardy/book.md": (MEMBERS_READ, NOBODY),
    "/c/picardy/book.epub": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/map/": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/replay.json": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/picture/": (*GMS, ALT),
    "/games/{game.pk}/map/picture/": (*GMS, ALT),
    "/games/{game.pk}/map/pins/": (*GMS, {"location": "The Mill", "x": 5, "y": 5}),
    "/games/{game.pk}/apart/": GMS,
    "/games/{closed.pk}/offer/": (*GMS, {"ending": "So it ended."}),
    "/games/{closed.pk}/offer/accept/": GMS,
    "/games/{closed.pk}/offer/decline/": GMS,
    "/games/{draft.pk}/map/": (GMS_READ, NOBODY),
    "/c/picardy/sessions/record/": GMS,
    "/sessions/{session.pk}/queue/": (GMS[0], NOBODY),
    "/hooks/{hook.pk}/story/": GMS_UNSEEN,
    "/rules/matrix/": (ANYONE, NOBODY),
    "/c/picardy/games/": (MEMBERS_READ, NOBODY),
    "/c/picardy/games/new/": (*PLAYERS, asdict(SCENARIO)),
    "/games/{game.pk}/": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}.json": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/story/": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/book/": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/book.md": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/book.epub": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/nudge/": (*GMS, {"days": 2}),
    "/games/{game.pk}/scenario/": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/never-happens/": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/changes/": (MEMBERS_READ, NOBODY),
    "/games/{game.pk}/read/": (NOBODY, (403, 404, 204, 204, 204), {"position": 2}),
    "/games/{game.pk}/count/": (NOBODY, (403, 404, 403, 200, 200), TEXT),
    "/games/{game.pk}/settings/": (*GMS, {"title": "Another"}),
    "/games/{game.pk}/actions/": (*POSTERS, TEXT),
    "/games/{game.pk}/remarks/": (*POSTERS, TEXT),
    "/games/{game.pk}/step-out/": PLAYERS,
    "/games/{game.pk}/problems/": (*GMS, TEXT),
    "/games/{game.pk}/rename/": (*GMS, {"element": "Anselm", "name": "Bob"}),
    "/games/{game.pk}/epilogue/": (GMS[0], (403, 404, 403, 403, 409)),
    "/games/{game.pk}/name/": (NOBODY, (403, 404, 403, 200, 200), NAME),
    "/games/{game.pk}/prompt/": GMS,
    "/games/{game.pk}/remind/": GMS,
    "/games/{game.pk}/waive/": GMS,
    "/games/{game.pk}/hand-over/": (*GMS, {"host": "{member.user_id}"}),
    "/games/{game.pk}/close/": GMS,
    "/games/{game.pk}/reopen/": (GMS[0], (403, 404, 403, 403, 409)),
    "/games/{draft.pk}/": ((404, 404, 404, 404, 200), NOBODY),
    "/games/{draft.pk}.json": ((404, 404, 404, 404, 200), NOBODY),
    "/games/{draft.pk}/edit/": (*GMS_UNSEEN, asdict(SCENARIO)),
    "/games/{draft.pk}/start/": GMS_UNSEEN,
    "/games/{draft.pk}/delete/": GMS_UNSEEN,
    "/actions/{action.pk}/rewrite/": (*PLAYERS, TEXT),
    "/actions/{action.pk}/correct/": ((302, 404, 403, 403, 403), (403, 404, 403, 403, 403), TEXT),
    "/actions/{action.pk}/roll/": PLAYERS,
    "/actions/{action.pk}/ask-veto/": (*PLAYERS, {"note": "Please."}),
    "/actions/{action.pk}/veto/": (*GMS, {"reason": "No."}),
    "/actions/{action.pk}/let-stand/": GMS,
    "/posts/{remark.pk}/": ((404, 404, 302, 302, 302), NOBODY),
    "/posts/{remark.pk}/remove/": GMS,
    "/problems/{problem.pk}/solve/": GMS,
    "/rules/arguments/": (ANYONE, NOBODY),
    "/c/picardy/sessions/": (MEMBERS_READ, NOBODY),
    "/c/picardy/sessions/new/": GMS,
    "/sessions/{session.pk}/": (MEMBERS_READ, NOBODY),
    "/sessions/{session.pk}.json": (MEMBERS_READ, NOBODY),
    "/sessions/{session.pk}/brief/": (MEMBERS_READ, NOBODY),
    "/sessions/{session.pk}/table/": (*GMS, ARGUMENT | {"new_character": "Guy", "target": 7}),
    "/sessions/{session.pk}/edit/": GMS,
    "/sessions/{session.pk}/phase/": (*GMS, {"phase": "closed", "confirm": 1}),
    "/sessions/{session.pk}/prompts/": (*GMS, {"pre_game": "{prompt.pk}"}),
    "/sessions/{session.pk}/remind/": GMS,
    "/sessions/{session.pk}/notes/": GMS,
    "/sessions/{session.pk}/delete/": (GMS[0], (403, 404, 403, 403, 409)),
    "/sessions/{session.pk}/arguments/": (*POSTERS, ARGUMENT),
    "/arguments/{argument.pk}/edit/": (*AUTHOR, ARGUMENT),
    "/arguments/{argument.pk}/withdraw/": AUTHOR,
    "/arguments/{argument.pk}/roll/": PLAYERS,
    "/arguments/{argument.pk}/judge/": (*GMS, {"target": 2}),
    "/arguments/{argument.pk}/send-back/": (*GMS, {"note": "Why?"}),
    "/arguments/{argument.pk}/strike/": (*GMS, {"reason": "No."}),
    "/arguments/{failure.pk}/correct-die/": (*GMS, {"die": 2}),
    "/arguments/{failure.pk}/hook/": GMS,
    "/c/picardy/prompts/": (GMS[0], NOBODY),
    "/c/picardy/prompts/new/": (*GMS, PROMPT),
    "/prompts/{prompt.pk}/edit/": (*GMS_UNSEEN, PROMPT),
    "/c/picardy/hooks/": (GMS[0], NOBODY),
    "/c/picardy/hooks/new/": (*GMS, TEXT),
    "/hooks/{hook.pk}/edit/": (*GMS_UNSEEN, TEXT),
    "/hooks/{hook.pk}/plan/": (NOBODY, GMS_UNSEEN[1]),
    "/hooks/{hook.pk}/delete/": GMS_UNSEEN,
    "/c/picardy/chronicle/": (MEMBERS_READ, NOBODY),
    "/c/picardy/chronicle.md": (MEMBERS_READ, NOBODY),
    "/c/picardy/chronicle/new/": (*GMS, TEXT),
    "/entries/{entry.pk}/edit/": (*GMS_UNSEEN, TEXT),
    "/entries/{entry.pk}/delete/": GMS_UNSEEN,
    "/rules/joust/": (ANYONE, NOBODY),
    "/c/picardy/knights/": (MEMBERS_READ, NOBODY),
    "/c/picardy/knights.json": (MEMBERS_READ, NOBODY),
    "/c/picardy/knights/new/": (*PLAYERS, NAME),
    "/c/picardy/knights/import/": (*GMS, {"roster": "Guy"}),
    "/c/picardy/knights/generate/": (*GMS, {"size": 2}),
    "/knights/{knight.pk}/": (MEMBERS_READ, NOBODY),
    "/knights/{knight.pk}/edit/": (*GMS, NAME | ARMS),
    "/knights/{knight.pk}/delete/": (GMS[0], (403, 404, 403, 403, 409)),
    "/c/picardy/jousts/": (MEMBERS_READ, NOBODY),
    "/c/picardy/jousts/new/": (*PLAYERS, {"second": "{knight.pk}"}),
    "/jousts/{riding.pk}/": (MEMBERS_READ, NOBODY),
    "/jousts/{riding.pk}.json": (MEMBERS_READ, NOBODY),
    "/jousts/{challenge.pk}/accept/": (MEMBERS[0], (403, 404, 403, 302, 409)),
    "/jousts/{pending.pk}/cancel/": CALLERS,
    "/jousts/{pending.pk}/deal/": CALLERS,
    "/jousts/{riding.pk}/call/": CALLERS,
    "/jousts/{riding.pk}/run/": CALLERS,
    "/jousts/{riding.pk}/card/": (MEMBERS[0], AUTHOR[1], {"card": "AH"}),
    "/jousts/{real.pk}/real-cards/": (*CALLERS, {"first": "AH", "second": "2C"}),
    "/jousts/{real.pk}/take-back/": (CALLERS[0], (403, 404, 403, 403, 409)),
    "/jousts/{real.pk}/correct/": (GMS[0], (403, 404, 403, 403, 409)),
    "/jousts/{riding.pk}/yield/": (*POSTERS, {"side": 0}),
    "/jousts/{riding.pk}/annul/": (*GMS, {"reason": "No."}),
    "/jousts/{pending.pk}/bets/": (*MEMBERS, {"side": 0, "stake": 1, "bettor": "{member.user_id}"}),
    "/jousts/{pending.pk}/close-bets/": GMS,
    "/c/picardy/purses/": (MEMBERS_READ, NOBODY),
    "/c/picardy/purses/grant/": (*GMS, {"user": "{member.user_id}", "amount": 1}),
    "/c/picardy/wagers/": GMS,
    "/c/picardy/scoring/": (*GMS, {"lance": 1, "unhorse": 3, "helmet": 2}),
    "/tournaments/estimates/?size=9": (ANYONE, NOBODY),
    "/c/picardy/tournaments/new/": (*GMS, TERMS),
    "/tournaments/{running.pk}/": (MEMBERS_READ, NOBODY),
    "/tournaments/{running.pk}.json": (MEMBERS_READ, NOBODY),
    "/tournaments/{running.pk}/standings.csv": (MEMBERS_READ, NOBODY),
    "/tournaments/{running.pk}/rounds/": ((*MEMBERS_READ[:2], 302, 302, 302), NOBODY),
    "/tournaments/{running.pk}/screen/": (MEMBERS_READ, NOBODY),
    "/tournaments/{running.pk}/edit/": (*GMS, TERMS),
    "/tournaments/{waiting.pk}/delete/": GMS,
    "/tournaments/{waiting.pk}/entries/": PLAYERS,
    "/tournaments/{waiting.pk}/roster/": (*GMS, {"roster": "Guy"}),
    "/tournaments/{waiting.pk}/fill/": (*GMS, {"size": 4}),
    "/tournaments/{waiting.pk}/start/": GMS,
    "/tournaments/{running.pk}/ride/": GMS,
    "/tournaments/{running.pk}/pace/": GMS,
    "/tournaments/{running.pk}/watch-link/": GMS,
    "/tournaments/{waiting.pk}/seeds/": (*GMS, {"entrants": "{entrant.pk}"}),
    "/tournaments/{running.pk}/undo-start/": GMS,
    "/tournaments/{running.pk}/deal-round/": (GMS[0], (403, 404, 403, 403, 409)),
    "/tournaments/{running.pk}/stands/": GMS,
    "/tournaments/{running.pk}/stands/rules/": GMS,
    "/tournaments/{running.pk}/guests/": ((404, 404, 403, 403, 200), NOBODY),
    "/tournaments/{running.pk}/overlay/score/": (MEMBERS_READ, NOBODY),
    "/tournaments/{running.pk}/embed/": (MEMBERS_READ, NOBODY),
    "/tournaments/{finished.pk}/result.png": (MEMBERS_READ, NOBODY),
    "/guests/{guest.pk}/remove/": GMS_UNSEEN,
    "/stands/{stands.code}/": (ANYONE, SENT_ON[0], {"nickname": "Wat"}),
    "/stands/{stands.code}/bets/": (SENT_ON[0], (403,) * 5, {"joust": 1, "side": 0, "stake": 1}),
    "/stands/{stands.code}.json": (ANYONE, NOBODY),
    "/entrants/{entrant.pk}/substitute/": (*GMS, {"knight": "{knight.pk}"}),
    "/entrants/{entrant.pk}/seed/": (*GMS, {"seed": 2}),
    "/entrants/{entrant.pk}/withdraw/": GMS,
    "/watch/{running.watch_token}/": (ANYONE, NOBODY),
    "/watch/{running.watch_token}/standings.csv": (ANYONE, NOBODY),
    "/watch/{running.watch_token}.json": (ANYONE, NOBODY),
    "/watch/{running.watch_token}/rounds/": (SENT_ON[0], NOBODY),
    "/watch/{running.watch_token}/screen/": (ANYONE, NOBODY),
    "/watch/{running.watch_token}/overlay/bracket/": (ANYONE, NOBODY),
    "/watch/{running.watch_token}/embed/": (ANYONE, NOBODY),
    "/watch/{finished.watch_token}/result.png": (ANYONE, NOBODY),
    "/accounts/signup/": SIGNED_OUT_ONLY,
    "/accounts/login/": SIGNED_OUT_ONLY,
    "/accounts/login/code/": SIGNED_OUT_ONLY,
    "/accounts/login/code/confirm/": SENT_ON,
    "/accounts/logout/": (SIGNED_IN[0], None),
    "/accounts/inactive/": (ANYONE, None),
    "/accounts/reauthenticate/": (SIGNED_IN[0], None),
    "/accounts/reauthenticate/code/": ((302, 302, 302, 302, 200), None),
    "/accounts/reauthenticate/code/confirm/": SENT_ON,
    "/accounts/email/": (SIGNED_IN[0], None),
    "/accounts/confirm-email/": (ANYONE, None),
    "/accounts/confirm-email/wrong/": (ANYONE, None),
    "/accounts/password/change/": (SIGNED_IN[0], None),
    "/accounts/password/set/": SENT_ON,
    "/accounts/password/reset/": (ANYONE, None),
    "/accounts/password/reset/done/": (ANYONE, None),
    "/accounts/password/reset/key/1-wrong/": (ANYONE, None),
    "/accounts/password/reset/key/done/": (ANYONE, None),
    "/gm/": ((302, 302, 302, 302, 200), None),
    "/gm/login/": ((302, 403, 403, 403, 302), None),
    "/admin/": SENT_ON,
    "/admin/login/": ((302, 403, 403, 403, 403), None),
}


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [route]


# tests/api has the table of these.
API_ROUTES = {route for route in routes() if route.startswith("api/")}
ADMIN_ROUTES = {route for route in routes() if route.startswith(("gm/", "admin/"))}


def attempt(cookies, method, path, data):
    """The status of one request, which must write nothing if it is refused. It is then undone."""
    with transaction.atomic():
        send, answers = getattr(client_with(cookies), method), []
        made = queries_of(lambda: answers.append(send(path, data)))
        transaction.set_rollback(True)
    status = answers[0].status_code
    assert status < 400 or not [sql for sql in made if re.match("INSERT|UPDATE|DELETE", sql)]
    return status


def test_the_table_has_every_address():
    listed = {resolve(re.sub(r"\{.*?\}", "1", path).split("?")[0]).route for path in TABLE}
    assert set(routes()) - ADMIN_ROUTES - API_ROUTES - listed == set()


@pytest.mark.parametrize("visibility", ["private", "public"])
@pytest.mark.parametrize("address", TABLE)
def test_each_visitor_gets_their_due(world, db, address, visibility):
    cast, things, visitors = world
    cast.set_visibility(visibility)
    gets, posts, *form = TABLE[address]
    data = {name: str(value).format(**things) for name, value in (form or [{}])[0].items()}
    for method, expected, sent in [("get", gets, None), ("post", posts, data)]:
        if expected is None:
            continue
        expected = list(expected)
        if visibility == "public":
            # Strangers are as spectators, except that they have no membership and no purse.
            needs_member = method == "post" and address.endswith(("/leave/", "/bets/"))
            for stranger in (0, 1):
                if expected[stranger] == 404:
                    expected[stranger] = 403 if needs_member else expected[2]
        path = address.format(**things)
        # Visibility says what strangers may do. Of the members, the least trusted is enough.
        tried = visitors[: 3 if visibility == "public" else None]
        statuses = [attempt(user, method, path, sent) for user in tried]
        assert statuses == expected[: len(tried)], method


# Addresses that are no part of a campaign's contents, or that end or restore it.
OUTSIDE = ("/profile/", "/waiting/", "/unsubscribe/", "/campaigns/", "/accounts/", "/healthz")
EXITS = ("/leave/", "/archive/", "/restore/", "/picardy/delete/", "/read/", "/sequel/", "/again/")


@pytest.mark.parametrize("address", [path for path in TABLE if not path.startswith(OUTSIDE)])
def test_an_archived_campaign_is_read_as_before_and_takes_no_move(world, db, address):
    _, things, visitors = world
    Campaign.objects.update(archived=True)
    gets, posts, *form = TABLE[address]
    path = address.format(**things)
    if posts == NOBODY and "/prompts/" not in path:
        assert [attempt(user, "get", path, None) for user in visitors] == list(gets)
        for user in visitors[3:]:
            offered = [
                move["hx-get" if move.name == "a" else "action"]
                for move in soup(client_with(user).get(path).content).select(
                    "main a[hx-get], main form[hx-post]"
                )
            ]
            assert [move for move in offered if not move.endswith(EXITS)] == []
    elif posts and not path.endswith(EXITS):
        data = {name: str(value).format(**things) for name, value in (form or [{}])[0].items()}
        assert min(attempt(user, "post", path, data) for user in visitors[3:]) >= 400


@pytest.mark.parametrize("route", sorted(ADMIN_ROUTES))
def test_every_admin_address_turns_away_whoever_it_is_not_for(world, db, route):
    path = "/" + re.sub(r"\(\?P<.*\)|<.*?>", "1", route).rstrip("$")
    for cookies in world[2][: -1 if route.startswith("gm/") else None]:
        # The sign-in pages are in the table, so there is no need to follow.
        page = client_with(cookies).get(path)
        onward = "/accounts/login/|/(gm|admin)/login/" + "|/(gm|admin)/$" * ("logout" in route)
        assert page.status_code == 403 or re.match(onward, page["Location"])
