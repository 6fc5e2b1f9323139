"""W5, W6: what a story gives to the world."""

from collections.abc import Collection

from campaigns import limits
from campaigns.models import User
from campaigns.refusal import Refusal, conflict
from campaigns.registry import chronicler
from campaigns.services.world import adopt
from campaigns.text import clean_text, name_key
from campaigns.world.kinds import Deed
from matrix.models import Game, Offer
from matrix.queries.casting import ENTRY_KINDS
from matrix.queries.offering import not_in_the_world
from matrix.services.changes import Change, changing


def set_apart(game: Game, *, actor: User, stands_apart: bool) -> None:
    with changing(game, actor) as change:
        change.reader.require_host()
        if change.game.stands_apart != stands_apart:
            change.game.stands_apart = stands_apart
            change.game.save(update_fields=["stands_apart"])
            change.bump()
            change.tell_the_world(change.game.actions.all())
            Offer.objects.filter(game=game).delete()


def offer_story(game: Game, *, actor: User, elements: Collection[str], ending: str) -> None:
    with changing(game, actor) as change:
        change.require_host(while_open=False)
        if not change.game.is_closed:
            raise conflict("A story is offered to the world once it has closed.", "not-closed")
        if change.game.stands_apart:
            raise conflict("This story stands apart from the world.", code="stands-apart")
        if unknown := [name for name in elements if not change.game.world.find(name)]:
            raise Refusal(f"“{unknown[0][:100]}” is not in the story.", code="unknown-element")
        ending = clean_text(ending, "The ending", limits.POST_CHARACTERS, required=False)
        if not (elements or ending):
            raise Refusal("Choose an element, or write the ending.", code="empty")
        make_offer(change, elements, ending)


def make_offer(change: Change, elements: Collection[str], ending: str) -> None:
    """It replaces any that is waiting. A GM's own needs no more."""
    Offer.objects.filter(game=change.game).delete()
    offer = Offer(
        game=change.game,
        offered_by=change.reader.viewer.user,
        elements=list(elements),
        ending=ending,
        made_in=change.bump(),
    )
    if change.reader.viewer.is_gm:
        _enter_world(change, offer)
    else:
        offer.save()


def answer_offer(game: Game, *, actor: User, accepts: bool = True, seen: int | None = None) -> None:
    with changing(game, actor) as change:
        change.reader.viewer.require_gm()
        offer = Offer.objects.filter(game=game).first()
        if offer is None:
            raise conflict("This story has no offer waiting.", code="no-offer")
        if seen is not None and seen < offer.made_in:
            raise conflict("The offer has changed since you opened this. Look again.", "stale")
        offer.delete()
        change.bump()
        if accepts:
            _enter_world(change, offer)


def _enter_world(change: Change, offer: Offer) -> None:
    """An element that has since been vetoed out of the story stays out."""
    game, keys = change.game, set(map(name_key, offer.elements))
    chosen = (one for one in not_in_the_world(game) if name_key(one.name) in keys)
    newcomers = [(ENTRY_KINDS[one.kind], one.name, one.description) for one in chosen]
    adopt(change.reader.viewer, newcomers, offer.offered_by)
    if offer.ending:
        chronicler().write(game.campaign_id, Deed(game.get_absolute_url(), offer.ending))
