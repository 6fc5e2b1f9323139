"""The sample's knights and tournaments: a knockout, a Swiss, one taking entries, an exhibition."""

from collections.abc import Iterator, Sequence
from random import Random

from campaigns.registry import Sample
from joust.models import Tournament
from joust.rules.brackets import Format
from joust.rules.hands import Way
from joust.services.entries import Terms, create_tournament
from joust.services.exhibitions import start_exhibition
from joust.services.friendlies import start_friendly
from joust.services.knights import import_roster
from joust.services.riding import call_pass, deal_joust
from joust.services.tournaments import ride_tournament, start_tournament
from joust.services.wagers import lay_bet

# The last four are nobody in the world, so that a visitor's bets leave its timelines alone.
_ROSTER = """
The Bastard of Poix, experienced
Sir Enguerrand the Elder, experienced
Dame Alix de Boves
The Knight of the Heron
Sir Hugh Aldry
Robinet the Squire, inexperienced
Big Colart, non-fighter
Dame Blanche the Fleming, experienced
Sir Raoul of Rue
The Green Pilgrim
Young Thibaut, inexperienced
"""


def add_sample(sample: Sample) -> Iterator[None]:
    campaign, gm = sample.campaign, sample.gm
    import_roster(campaign, actor=gm, text=_ROSTER)
    knights = list(campaign.knights.order_by("pk").values_list("pk", flat=True))
    field, strangers = knights[:7], knights[7:]
    chance = Random(1370)

    def hold(terms: Terms, knight_ids: Sequence[int]) -> Tournament:
        return create_tournament(campaign, actor=gm, terms=terms, knight_ids=knight_ids)

    def shuffle(deck: Sequence[str]) -> list[str]:
        return chance.sample(deck, len(deck))

    knockout = hold(Terms("The Michaelmas Jousts at Corbie", third_place=True), field)
    start_tournament(knockout, actor=gm)
    hold(Terms("The Twelfth Night Tourney", Format.DOUBLE, seeding="rank"), field[1:6])
    yield
    for side, (player, joust) in enumerate(
        zip(sample.players, knockout.jousts.order_by("pk"), strict=False)
    ):
        lay_bet(joust, actor=player, side=side % 2, stake=20)
    ride_tournament(knockout, actor=gm, shuffle=shuffle)
    yield
    swiss = hold(Terms("The Martinmas Rounds at Amiens", Format.SWISS, rounds=3), field[1:])
    start_tournament(swiss, actor=gm)
    ride_tournament(swiss, actor=gm, shuffle=shuffle)
    start_exhibition(hold(Terms("The Open Lists", third_place=True), strangers), actor=gm)
    yield
    # Aude's own knight, who is made for the occasion, against Sir Hugh.
    aude = sample.players[2]
    joust = start_friendly(campaign, actor=aude, first_id=None, second_id=field[4], way=Way.QUICK)
    deal_joust(joust, actor=aude, by_hand=True, shuffle=shuffle)
    while campaign.jousts.filter(pk=joust.pk, ended_at=None).exists():
        call_pass(joust, actor=aude)
