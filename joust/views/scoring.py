"""The move that sets a campaign's house scoring."""

from campaigns.moves import CAMPAIGN, Edit
from joust.forms.scoring import ScoringForm
from joust.models import HouseScoring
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
