"""Moves on a tournament."""

from urllib.parse import urlencode

from django.http import QueryDict
from django.template.defaultfilters import pluralize

from campaigns.moves import CAMPAIGN, Deletion, Edit, Found, Move, player
from campaigns.views.lists import list_page
from joust import access
from joust.forms import tournaments as forms
from joust.forms.knights import FieldSizeForm, RosterForm
from joust.models import Tournament
from joust.queries import bars, warnings
from joust.queries.draws import entrants_of
from joust.queries.knights import knights_in, knights_to_enter
from joust.queries.sessions import likely_tournament
from joust.rules.brackets import FEWEST_KNIGHTS
from joust.services import entries, mending, tournaments
from joust.views.estimates import estimates_for
from joust.views.finders import ENTRANT, TOURNAMENT

new_tournament = Move(
    CAMPAIGN / "tournaments/new",
    form=forms.NewTournamentForm,
    needs=["name"],
    initial=lambda at: likely_tournament(at.viewer, at.query.get("session")),
    form_args=lambda at: [knights_in(at.viewer)],
    service=entries.create_tournament,
    heading="Hold a tournament",
    lead="It takes entries until you start it, and you can fill the field in one tap.",
    button="Open the entries",
    back="jousts",
    template="joust/moves/terms.html",
    context=lambda at: {"estimate": estimates_for(at.sent)},
)


def _estimate_of(at: Found[Tournament]) -> dict[str, object]:
    stored = QueryDict(
        urlencode({name: one for name, one in forms.terms_of(at.row).items() if one})
    )
    estimate = at.row.takes_entries and estimates_for(at.sent or stored, at.row.knight_count)
    return {"estimate": estimate, "entered": at.row.knight_count}


edit = Edit(
    TOURNAMENT / "edit",
    "edit_tournament",
    form=forms.TermsForm,
    needs=["name"],
    edits=forms.terms_of,
    service=entries.update_tournament,
    heading="The tournament's terms",
    template="joust/moves/terms.html",
    context=_estimate_of,
)

delete = Deletion(
    TOURNAMENT / "delete",
    "delete_tournament",
    offered=lambda at: at.row.takes_entries,
    service=entries.delete_tournament,
    lead="Its knights stay in the campaign.",
    leads_to="jousts",
)

enter = Move(
    TOURNAMENT / "entries",
    "enter_knights",
    require=player,
    offered=lambda at: at.row.takes_entries and access.may_enter(at.viewer, at.row),
    form=forms.EntriesForm,
    form_args=lambda at: [knights_to_enter(at.viewer, at.row)],
    service=entries.enter_knights,
    heading="Enter knights",
    lead="With none ticked, you enter a knight of your own.",
    button="Enter them",
)

enter_roster: Move[Tournament] = Move(
    TOURNAMENT / "roster",
    offered=lambda at: at.row.takes_entries,
    form=RosterForm,
    needs=["roster"],
    service=entries.enter_roster,
    heading="Enter a roster",
    lead="A name that is new here becomes a knight.",
    button="Enter them",
    notice=lambda at, roster: " ".join(["The roster is entered.", *roster.remarks]),
    # Its remarks may be too long to read in a toast.
    shown_on=lambda at, roster: (),
    view=lambda request, pk: list_page(request, enter_roster, pk),
)

fill = Move(
    TOURNAMENT / "fill",
    "fill_field",
    offered=lambda at: at.row.takes_entries,
    form=FieldSizeForm,
    service=entries.fill_field,
    heading="Fill the field",
    lead="The site invents as many knights as it takes to make this many in all.",
    button="Fill it",
)

reseed = Move(
    ENTRANT / "seed",
    offered=lambda at: at.row.tournament.takes_entries,
    form=forms.SeedForm,
    initial=lambda at: {"seed": at.row.seed},
    service=entries.reseed,
    heading="Seed {row}",
    lead="The others move up or down to make room. Byes go to the top seeds.",
)

order_seeds = Move(
    TOURNAMENT / "seeds",
    offered=lambda at: at.row.takes_entries and at.row.knight_count >= FEWEST_KNIGHTS,
    form=forms.SeedsForm,
    service=entries.order_seeds,
    heading="Seed by hand",
    lead="Drag a handle, or focus it and press the arrow keys. Byes go to the top seeds.",
    template="joust/moves/seeds.html",
    context=lambda at: {"entrants": entrants_of(at.row)},
)

substitute = Move(
    ENTRANT / "substitute",
    offered=lambda at: at.row.may_be_replaced,
    form=forms.SubstituteForm,
    needs=["knight"],
    service=mending.substitute,
    heading="Who rides in place of {row}?",
    lead="They take the same seed. Any stakes on the next joust are returned.",
    button="Substitute",
)

withdraw = Move(
    ENTRANT / "withdraw",
    "withdraw_knight",
    require=lambda at: access.require_keeper(at.viewer, at.row.knight),
    offered=lambda at: not (at.row.withdrawn or bars.to_withdrawing(at.row.tournament)),
    at_stake=lambda at: warnings.of_withdrawing(at.row.tournament),
    service=tournaments.withdraw,
    heading="Withdraw {row}?",
    button="Withdraw",
)

start = Move(
    TOURNAMENT / "start",
    "start_tournament",
    offered=lambda at: at.row.takes_entries and not at.row.plan(at.row.knight_count).bar,
    service=tournaments.start_tournament,
    heading="Start {row}?",
    button="Start it",
)


undo_start = Move(
    TOURNAMENT / "undo-start",
    offered=lambda at: not (at.row.takes_entries or at.row.has_a_deal),
    at_stake=lambda at: warnings.of_undoing_the_start(at.row),
    service=mending.undo_start,
    heading="Undo the start?",
    button="Undo it",
)

deal_round = Move(
    TOURNAMENT / "deal-round",
    offered=lambda at: not bars.to_dealing_a_round(at.row),
    form=forms.RoundForm,
    service=tournaments.deal_round,
    heading="Deal the whole round",
    button="Deal it",
    notice=lambda at, count: f"Dealt {count} joust{pluralize(count)}.",
)


def _rode(at: Found[Tournament], count: int) -> str:
    if count:
        return f"Rode {count} joust{pluralize(count)}."
    return "No joust can be ridden without a player."


ride = Move(
    TOURNAMENT / "ride",
    "ride_tournament",
    offered=lambda at: not bars.to_pacing(at.row),
    service=tournaments.ride_tournament,
    heading="Ride all that need no player",
    button="Ride",
    notice=_rode,
)

pace = Move(
    TOURNAMENT / "pace",
    "set_pace",
    offered=lambda at: not bars.to_pacing(at.row),
    form=forms.PaceAndClockForm,
    service=tournaments.set_pace,
    heading="Let it run by itself",
    lead="It deals one joust after another, and waits wherever a rider has a card to choose.",
    button="Let it run",
)

watch_link = Move(
    TOURNAMENT / "watch-link",
    for_tokens=False,
    form=forms.WatchLinkForm,
    service=tournaments.set_watch_link,
    heading="The watch link",
)
