"""Whom and what the sample's games tell of, and its map."""

from pathlib import Path

from django.core.files.base import ContentFile

from campaigns.sample import Sample
from campaigns.services.maps import pin_place
from campaigns.services.pictures import Upload, set_campaign_picture
from campaigns.services.world import create_entry

_MAP = Path(__file__).with_name("somme.svg")
_MAP_ALT = (
    "The Somme winds west to the sea, past an abbey, two walled towns and a castle. "
    "There is forest to the north of it, and marsh to the south."
)
# Name, other names and description.
_PEOPLE = [
    (
        "Big Colart",
        "Colart",
        "Sergeant of the Keep's unpaid garrison. He has never jousted sober, or on his own horse.",
    ),
    (
        "Sir Hugh Aldry",
        "Sir Hugh",
        "An English knight, held at the Keep for three thousand francs, and let out for "
        "tournaments on his word of honour. Wat the Cook was taken with him.",
    ),
    (
        "Jehanne Crow",
        "Jehanne",
        "Takes eels that are not hers, from under the nose of Big Colart.",
    ),
    (
        "Dame Alix de Boves",
        "Dame Alix",
        "Rode in her brother's armour when he fell ill, and has not given it back.",
    ),
]
_THINGS = [
    ("The Grey Glove", "", "Kidskin, for a left hand. Nobody admits to having the other."),
    ("The Ransom", "", "Three thousand francs for Sir Hugh, last seen turning into river stones."),
]
# Name, where its pin goes, and description.
_PLACES = [
    ("The Keep", (62.5, 37), "The castle of Vauchelles, which Dame Mahaut holds for her husband."),
    ("The Water Gate", (48, 59), "Bricked up in the plague year, or so the accounts say."),
    ("The Eel Ponds", (58, 89), "They belong to the abbey of Corbie. The eels do not know that."),
    ("The Stilt Hut", (21, 93), "Jehanne Crow's, when the bailiff is not asking."),
    ("Blanchetaque", (22, 36), "A ford of white chalk, which twelve can ride abreast at low tide."),
    ("Abbeville", (16, 67), "Changed kings last year, and has kept both sets of banners."),
    ("Corbie", (87, 55), "Brother Anselm's abbey. The lists are in its water meadow."),
    ("Amiens", (86, 93), "Rich on woad, and owed money by everyone, Dame Isaut included."),
]
_SECRETS = {"Sir Hugh Aldry": "He wrote both heralds' letters, and means to keep his own ransom."}


def furnish_world(sample: Sample) -> None:
    campaign, gm = sample.campaign, sample.gm
    for kind, entries in (("person", _PEOPLE), ("thing", _THINGS)):
        for name, aliases, description in entries:
            create_entry(
                campaign,
                actor=gm,
                kind=kind,
                name=name,
                aliases=aliases,
                description=description,
                secret=_SECRETS.get(name, ""),
            )
    set_campaign_picture(campaign, actor=gm, upload=Upload(_drawn_map(), _MAP_ALT), field="map")
    for name, (x, y), description in _PLACES:
        place = create_entry(campaign, actor=gm, kind="place", name=name, description=description)
        pin_place(campaign, actor=gm, place=place, x=x, y=y)


def _drawn_map() -> "ContentFile[bytes]":
    import resvg_py

    svg = _MAP.read_text(encoding="utf-8")
    return ContentFile(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)))
