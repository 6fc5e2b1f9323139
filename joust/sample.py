"""Knights of every rank for the sample campaign, a finished tournament, and one taking entries."""

from campaigns.registry import Sample
from joust.rules.brackets import Format
from joust.services.entries import Terms, create_tournament
from joust.services.knights import import_roster
from joust.services.tournaments import ride_tournament, start_tournament
from joust.services.wagers import lay_bet

_ROSTER = """
The Bastard of Poix, experienced
Sir Enguerrand the Elder, experienced
Dame Alix de Boves
The Knight of the Heron
Sir Hugh Aldry
Robinet the Squire, inexperienced
Big Colart, non-fighter
"""


def add_sample(sample: Sample) -> None:
    campaign, gm = sample.campaign, sample.gm
    import_roster(campaign, actor=gm, text=_ROSTER)
    field = list(campaign.knights.order_by("pk").values_list("pk", flat=True))

    terms = Terms("The Michaelmas Jousts at Corbie", third_place=True)
    finished = create_tournament(campaign, actor=gm, terms=terms, knight_ids=field)
    start_tournament(finished, actor=gm)
    for player, joust in zip(sample.players, finished.jousts.order_by("pk"), strict=False):
        lay_bet(joust, actor=player, side=joust.pk % 2, stake=20)
    ride_tournament(finished, actor=gm)

    terms = Terms("The Twelfth Night Tourney", Format.DOUBLE, seeding="rank")
    create_tournament(campaign, actor=gm, terms=terms, knight_ids=field[1:6])
