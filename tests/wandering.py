"""People who press whatever their pages offer, and readers who check each page afterwards."""

import re
from collections import Counter, defaultdict
from itertools import zip_longest

from django.urls import resolve
from lxml import html

from advancement.services.arguing import Claim, make_argument
from campaigns.models import User
from tests.advancement.moves import Evening
from tests.factories import Cast, CharacterFactory, ContactFactory, GameFactory, KnightFactory
from tests.joust.moves import friendly, hold
from tests.matrix.moves import act
from tests.pages import soup

READERS = ["maud", "hugh", "odo", "aude", "sybil", "otto", None]
# These would end the walk.
AVOIDED = re.compile("delete_(campaign|session|tournament)|account|token|roster|ride_tournament")
NEW_EACH_TIME = re.compile(
    r'(name="(?:csrfmiddlewaretoken|key)" value="|127.0.0.1:|data-now=")[\w:.+-]*'
)
ZONES = ["", "Asia/Tokyo", "America/Lima", "Europe/Paris"]
WORDS = {
    "time_zone": ZONES,
    "focus": ["Anselm", "Perrette", "Jehan"],
    "new_name": ["", "", "Jehan"],
}


def set_up():
    """Returns each game's live pages, and the pages whose moves may change those unannounced."""
    cast = Cast()
    cast.set_visibility("public")
    for user, zone in zip([cast.gm, cast.odo, cast.aude], ZONES[1:], strict=True):
        User.objects.filter(pk=user.pk).update(time_zone=zone)
    game, evening = GameFactory(campaign=cast.campaign, host=cast.host), Evening(cast)
    knights, elsewhere = (
        [],
        ["/profile/", "/c/picardy/", "/c/picardy/company/", "/c/picardy/purses/"],
    )
    for user in (cast.odo, cast.aude):
        character = CharacterFactory(campaign=cast.campaign, owner=user)
        claim = Claim("A plan.", "", character.pk, ContactFactory(character=character).name)
        make_argument(evening.session, actor=user, pick_id=evening.pick("motive"), claim=claim)
        knights.append(KnightFactory(campaign=cast.campaign, rider=user, character=character))
        elsewhere += [character.get_absolute_url(), knights[-1].get_absolute_url()]
        act(game, user)
    others = KnightFactory.create_batch(4, campaign=cast.campaign)
    running, waiting = hold(cast, knights + others, way="rank"), hold(cast, 2, start=False)
    arenas = {
        "thread": [game],
        "session": [evening.session],
        "tournament": [running, running.jousts.first()],
        "others": [waiting, friendly(cast, *knights)],
    }
    paths = {name: [one.get_absolute_url() for one in rows] for name, rows in arenas.items()}
    return paths, elsewhere


class Wanderer:
    """`get` takes a reader and a path, and `post` also what is sent. Both return a response."""

    def __init__(self, chance, get, post):
        self.chance, self.get, self.post = chance, get, post
        self.made = Counter()

    def move(self, paths):
        """Makes one of the moves that these pages offer, favouring those not yet made."""
        for _ in range(100):
            reader, offered = self.chance.choice(READERS[:1] + READERS[:-1]), defaultdict(list)
            page = soup(self.get(reader, self.chance.choice(paths)))
            for control in page.select("main a[hx-get], main form[method=post]"):
                address = control.get("hx-get") or control.get("hx-post") or control.get("action")
                name = resolve((address or "/profile/").split("?")[0]).url_name
                if not AVOIDED.search(name):
                    offered[name].append((control, address or "/profile/"))
            weights = [1 / (1 + self.made[name]) for name in offered]
            if not offered or self.chance.random() > sum(weights):
                continue
            [name] = self.chance.choices(list(offered), weights)
            if self._use(reader, *self.chance.choice(offered[name])):
                self.made[name] += 1
                return reader, name
        return None

    def _use(self, reader, control, address):
        if control.name == "a":
            control = soup(self.get(reader, address)).select_one("main form[method=post]")
        if control is None:
            return False
        status = self.post(
            reader, control.get("action") or address, self._fill(control)
        ).status_code
        assert status < 500
        return status == 302

    def _fill(self, form):
        choices = defaultdict(list)
        for field in form.select(":is(input, select, textarea, button)[name]:not([disabled])"):
            choices[field["name"]] += self._values_for(field)
        return {name: self.chance.choice(values) for name, values in choices.items() if values}

    def _values_for(self, field):
        kind, name = field.get("type"), field["name"]
        if name in WORDS:
            return WORDS[name]
        if field.name == "select":
            return [option.get("value", "") for option in field.select("option")]
        if kind == "checkbox":
            return [field.get("value", "on")] * self.chance.randint(0, 1)
        if kind in ("hidden", "radio", "datetime-local") or field.name == "button":
            return [field.get("value", "")]
        if kind == "number" or field.get("inputmode") == "numeric":
            return [str(self.chance.randint(2, 12))]
        return [f"Word{self.chance.randrange(10**6)}"]


def differences(cached, fresh):
    """The first few places where two pages differ, but for what is new in each response."""
    one, other = (NEW_EACH_TIME.sub(r"\1", page.text).split("<") for page in (cached, fresh))
    pairs = [(cached.status_code, fresh.status_code), *zip_longest(one, other)]
    return [pair for pair in pairs if pair[0] != pair[1]][:3]


def own_slots(response):
    """A page's mark, and what the reader's own slots hold, but for one that their socket brings."""
    page = html.fromstring(NEW_EACH_TIME.sub(r"\1", response.text))
    if (live := page.get_element_by_id("live", None)) is None:
        return None, {}
    for pushed in live.xpath("//*[@id='bet']"):
        pushed.drop_tree()
    slots = {
        slot.get("id"): (slot.text or "").strip().encode() + b"".join(map(html.tostring, slot))
        for slot in live.xpath("//*[@data-own]")
    }
    return (live.get("data-mark"), live.get("data-standing")), slots
