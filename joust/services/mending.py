"""Second thoughts about a tournament that has started."""

from collections.abc import Collection

from django.db.models import Q
from django.shortcuts import get_object_or_404

from campaigns.models import User
from campaigns.refusal import conflict, require_warned
from campaigns.services.locking import bump
from joust.models import Entrant, Joust, Tournament
from joust.models.jousts import STANDING
from joust.queries import warnings
from joust.services.drawing import advance, close_unridden, reopen, schedule
from joust.services.entries import holding_as_gm, number_seeds, require_started
from joust.services.knights import knight_in

Status = Joust.Status


def undo_start(
    tournament: Tournament, *, actor: User, warned: Collection[str] | None = None
) -> None:
    with holding_as_gm(tournament, actor) as tournament:
        require_started(tournament)
        if tournament.has_a_deal:
            raise conflict("A joust has been dealt, so the start stands.", code="already-dealt")
        require_warned(warnings.of_undoing_the_start(tournament), warned, "The field has changed")
        reopen(tournament)
        # The ledger is only added to, so a joust that it names outlives its place in the draw.
        for joust in tournament.jousts.filter(
            Q(bets__isnull=False) | Q(guest_bets__isnull=False)
        ).distinct():
            joust.tournament = None
            close_unridden(joust, Status.CANCELLED)
        tournament.next_joust, tournament.pairings, tournament.awaits_pairing = None, [], False
        tournament.jousts.all().delete()
        tournament.entrants.filter(withdrawn=True).delete()
        number_seeds(tournament, list(tournament.entrants.all()))
        tournament.status = Tournament.Status.ENTRIES
        schedule(tournament)


def substitute(entrant: Entrant, *, actor: User, knight_id: int | None) -> None:
    """The newcomer takes the seed, and any byes and walkovers. Stakes on the other are returned."""
    with holding_as_gm(entrant.tournament, actor) as tournament:
        entrant = get_object_or_404(Entrant, pk=entrant.pk)
        old, new = entrant.knight, knight_in(tournament.campaign, knight_id)
        own = tournament.jousts.filter(STANDING, Q(first=old) | Q(second=old))
        if entrant.withdrawn or tournament.status == Tournament.Status.FINISHED:
            raise conflict(f"{old} has no more jousts to ride here.", code="withdrawn")
        if old.pk in tournament.ridden_ids:
            raise conflict(f"{old} has ridden, so nobody can take their place.", code="has-ridden")
        if tournament.entrants.filter(knight=new).exists():
            raise conflict(f"{new} can be entered only once.", code="already-entered")
        entrant.knight = new
        entrant.save()
        for joust in own:
            if joust.status == Status.PENDING:
                close_unridden(joust, Status.CANCELLED)
            else:
                side = "first" if joust.first_id == old.pk else "second"
                for field, value in {"": new, "_rank": new.rank, "_rider": new.rider}.items():
                    setattr(joust, side + field, value)
                joust.save()
                bump(joust)
        (bump if tournament.takes_entries else advance)(tournament)
