"""Game sessions from an archive, and prompts from another campaign."""

import re

from django.db.models import Exists, F, Min, OuterRef, Q

from advancement.models import Argument, Prompt
from advancement.queries.annals import ARGUMENT, CHRONICLE
from advancement.rules.odds import SIDES
from advancement.rules.prompts import PLAYED_PHASES
from campaigns.archive import Row
from campaigns.importing.document import Document
from campaigns.importing.hooks import Arrival, Heirloom, Importing
from campaigns.importing.tables import some, within
from campaigns.importing.writing import update_in_batches
from campaigns.models import Campaign, Role, User
from campaigns.services.accounts import time_zones

_D20 = within(1, SIDES)
_SHAPES = {"arguments": {"target": _D20, "die": _D20, "mistyped_dice": some(_D20, 0, 10_000)}}
# A deed's page, whose address begins with the name of its table.
_SOURCE = re.compile(r"/(\w+)/([0-9]{1,19})/")


def _verify(document: Document) -> None:
    earlier = set()
    for argument in document.rows("arguments"):
        if argument.get("die") and not argument.get("target"):
            raise document.fault("arguments", argument["id"], "has a die, and no target")
        if argument.get("retry_of") and argument["retry_of"] not in earlier:
            raise document.fault("arguments", argument["id"], "tries again what comes after it")
        earlier.add(argument["id"])


def _amend_session(session: Row, arrival: Arrival) -> None:
    """Its date is a moment either way. The zone only says how it was typed."""
    if session.get("time_zone") not in time_zones():
        session["time_zone"] = ""


def _finish(arrival: Arrival) -> None:
    retries = Argument.objects.filter(pick__session__campaign=arrival.campaign).exclude(
        retry_of=None
    )
    attempts: dict[int | None, int] = {}
    for pk, retry_of in retries.order_by("pk").values_list("pk", "retry_of"):
        attempts[pk] = attempts.get(retry_of, 1) + 1
    rows = [Argument(pk=pk, attempt=attempt) for pk, attempt in attempts.items()]
    update_in_batches(arrival, rows, ["attempt"])
    deeds = list(arrival.campaign.chronicle.exclude(source="").only("source"))
    for deed in deeds:
        found = _SOURCE.fullmatch(deed.source)
        new_id = found and arrival.ids.get(found[1], {}).get(int(found[2]))
        deed.source = f"/{found[1]}/{new_id}/" if found and new_id else ""
    update_in_batches(arrival, deeds, ["source"])
    if not arrival.document.has("places_and_things"):
        _work_out_the_rest(arrival.campaign)


def _work_out_the_rest(campaign: Campaign) -> None:
    """An archive of 0.1.0 does not say who is an NPC, nor when a session was played."""
    players = campaign.memberships.exclude(role=Role.GM).values("user")
    arguments = Argument.objects.filter(character=OuterRef("pk"))
    has_argued = Exists(arguments.filter(Q(at_table=True) | Q(author=F("character__owner"))))
    campaign.characters.exclude(owner__in=players).filter(~has_argued).update(npc=True)
    played = campaign.game_sessions.filter(phase__in=PLAYED_PHASES)
    for pk, date, first in played.values_list("pk", "starts_at", Min("entries__created_at")):
        played.filter(pk=pk).update(played_at=date or first)


def _copy_prompts(source: Campaign, campaign: Campaign, gm: User) -> None:
    """In place of the usual ones."""
    campaign.prompts.all().delete()
    kept = source.prompts.values("text", "kind", "phase", "retired")
    Prompt.objects.bulk_create(Prompt(campaign=campaign, **one) for one in kept)


IMPORTING = Importing(
    _SHAPES,
    _verify,
    {"sessions": _amend_session},
    _finish,
    annals=dict.fromkeys([ARGUMENT, CHRONICLE], "chronicle"),
)
PROMPTS = Heirloom("prompts", "Its library of prompts", _copy_prompts)
