"""What importing a roster would do, for the GM to see first."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from campaigns.heraldry import arms_for
from campaigns.lists.previews import fingerprint_of, layout_of, omissions_of
from campaigns.models import Campaign, Character
from campaigns.text import name_key
from joust.models import Knight, Tournament
from joust.rules.brackets import Format
from joust.rules.roster import Roster, Use, reading_of
from joust.rules.seeding import in_seed_order


class Prospect(NamedTuple):
    knight: Knight
    seed: int | None
    note: str


def fingerprint(roster: Roster) -> str:
    """It differs whenever the knights that would be made do."""
    return fingerprint_of(roster.recruits, roster.seeds)


def unknighted_characters(campaign: Campaign) -> dict[str, Character]:
    knighted = campaign.knights.exclude(character=None).values("character")
    return {name_key(one.name): one for one in campaign.characters.exclude(pk__in=knighted)}


def seeds_after(tournament: Tournament, roster: Roster) -> dict[str, int]:
    """The whole field's seeds once the roster is entered, by the key of each name."""
    entered = tournament.entrants.values_list("knight__name", flat=True)
    field = dict.fromkeys(map(name_key, [*entered, *(one.name for one in roster.recruits)]))
    order = in_seed_order(list(field), {name_key(name): at for name, at in roster.seeds.items()})
    return {key: seed for seed, key in enumerate(order, start=1)}


def seed_doubts(tournament: Tournament, roster: Roster) -> list[str]:
    if roster.seeds and tournament.seeding != Tournament.Seeding.HAND:
        how = tournament.get_seeding_display().lower()
        return [f"This tournament is seeded {how}. To keep these seeds, change its terms."]
    seeds = seeds_after(tournament, roster)
    return [
        f"Seeds have no gaps or ties, so {name} is seed {seeds[name_key(name)]} and not {wanted}."
        for name, wanted in roster.seeds.items()
        if seeds[name_key(name)] != wanted
    ][:1]


def preview_of(
    campaign: Campaign, tournament: Tournament | None, text: str, chosen: Mapping[int, Use]
) -> dict[str, Any]:
    knights = list(campaign.knights.all())
    # A tournament takes a knight who exists, where the list of knights would have them twice.
    reading = reading_of(text, [] if tournament else [one.name for one in knights], chosen)
    roster, seeds = reading.roster, {}
    doubts = list(roster.doubts)
    if tournament:
        seeds, form = seeds_after(tournament, roster), Format(tournament.format)
        doubts += seed_doubts(tournament, roster)
        if len(seeds) > form.most_knights:
            doubts.append(f"That makes {len(seeds)} knights, and it takes {form.most_knights}.")
        if not tournament.takes_entries:
            doubts.append("This tournament has started, so nobody more can enter.")
        if tournament.seeding != Tournament.Seeding.HAND:
            seeds = {}
    elif roster.seeds:
        doubts.append("Seeds count only in a roster that is entered in a tournament.")
    header = reading.header.cells if reading.header else ()
    return {
        "lack": reading.lack,
        **layout_of(header, [row.cells for row in reading.body], reading.guessed, reading.uses),
        **omissions_of(reading.skipped),
        "prospects": _prospects(campaign, knights, roster, seeds),
        "doubts": doubts,
        "fingerprint": fingerprint(roster),
    }


def _prospects(
    campaign: Campaign, knights: list[Knight], roster: Roster, seeds: Mapping[str, int]
) -> list[Prospect]:
    known, worn = {name_key(one.name): one for one in knights}, {one.arms for one in knights}
    characters, prospects = unknighted_characters(campaign), []
    for name, rank in roster.recruits:
        knight, note = known.get(key := name_key(name)), "already a knight"
        if knight is None:
            worn.add(arms := arms_for(name, worn).code)
            knight = Knight(name=name, rank=rank, arms=arms)
            note = "the character of that name" if key in characters else ""
        prospects.append(Prospect(knight, seeds.get(key), note))
    return sorted(prospects, key=lambda one: one.seed or 0)
