"""House scoring, and the rules as they read under it."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.moves import CAMPAIGN, Edit
from joust.forms.scoring import ScoringForm
from joust.models import HouseScoring
from joust.rules import odds
from joust.rules.hands import Rank
from joust.rules.passes import OURS, Scoring
from joust.services.scoring import set_scoring

house_scoring = Edit(
    CAMPAIGN / "scoring",
    form=ScoringForm,
    edits=lambda campaign: HouseScoring.of(campaign).scoring._asdict(),
    service=set_scoring,
    heading="House scoring",
    lead="A joust whose bets have opened, and a tournament that has started, keep what they have.",
    notice="The scoring is saved.",
    back="jousts",
    template="joust/moves/scoring.html",
)


def show_rules(request: HttpRequest) -> HttpResponse:
    """`Scored.rules_path` asks for a scoring."""
    scoring = OURS
    if re.fullmatch("[1-9][0-9][0-9][01]", asked := request.GET.get("scoring", "")):
        lance, unhorse, helmet, ends = map(int, asked)
        scoring = Scoring(lance, unhorse, helmet, bool(ends))
    rows = [
        (Rank(first).label, Rank(second).label, [100 * count / sum(tally) for count in tally])
        for first, second in odds.pairings()
        if first != second and (tally := odds.tally(first, second, scoring))
    ]
    context = {"odds": rows, "scoring": scoring, "is_house": scoring != OURS}
    return render(request, "joust/rules.html", context)
