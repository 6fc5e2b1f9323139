"""One finished game session for the sample campaign, and one with its pre-game phase open."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from advancement.models import Argument, GameSession
from advancement.rules.prompts import Kind, Phase
from advancement.services.arguing import Claim, make_argument
from advancement.services.chronicle import Writing, add_entry
from advancement.services.deciding import judge_argument, roll_argument
from advancement.services.hooks import update_hook
from advancement.services.sessions import Billing, create_session, move_to_phase
from campaigns.dice import loaded_die
from campaigns.models import User
from campaigns.registry import Sample

_BELLS = Claim(
    "The bell-founder of Corbie has vanished, and so has the bronze for three churches. "
    "Big Colart was seen to let a heavy boat through the Water Gate.",
    "bronze makes guns as well as bells, and guns pay better.",
)
_DEBT = Claim(
    "Isaut's creditor will forgive a year's interest if she carries one letter to Amiens, unread.",
    "he cannot be seen to write to anyone there.",
)
_ARMOURER = Claim(
    "On the road we fall in with a Milanese armourer who has lost his patron.",
    "half the lords who ordered harness this spring are dead or taken.",
)
_POPE = Claim("The Pope has tired of Rome, and is at sea again, bound for Avignon.")
_MERCY = "Aymer spared the boy at Blanchetaque, and has stopped talking about glory."
_RECIPE = "Wat teaches Aymer to cook eels, and mentions that he had a son of the same age."
_CIPHER = "Anselm has learned that he is good at lying, and it keeps him awake."
_GAUNTLET = Claim(
    "Sir Hugh rides at Corbie with the grey glove on his helm, and Dame Alix knows whose it is.",
    "she has seen its fellow in Amiens, on the table of the man who lent the ransom.",
)
_BRIBE = Claim(
    "Jehanne Crow has paid her tithe to Corbie in new francs, and they smelled of the Eel Ponds.",
    "Anselm counted them himself.",
)
_PLEDGE = Claim(
    "Sir Hugh has promised Dame Isaut a tenth of the ransom, if she leaves a boat at the Stilt "
    "Hut and asks nobody at the Keep why.",
    "a tenth is just what she owes in Amiens.",
)
_BONES = Claim(
    "The tide at Blanchetaque has uncovered a third herald's tabard, and Big Colart is selling it "
    "by the inch in Abbeville."
)
_DOGS = Claim(
    "Every dog in Abbeville left the town on the same night, walking north.",
    "dogs smell an army two days before a watchman sees it.",
)
_HORSE = Claim(
    "Aymer's horse casts a shoe at the gate, and the only smith awake is the bailiff's spy.",
    "the bailiff has been waiting for a reason to look in our saddlebags.",
)


def add_sample(sample: Sample) -> Iterator[None]:
    gm, (odo, tristan, aude) = sample.gm, sample.players
    plays = {one.owner: one.pk for one in sample.campaign.characters.all()}
    evening = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0)

    def begin(title: str, days_ahead: int) -> GameSession:
        billing = Billing(title, starts_at=evening + timedelta(days=days_ahead))
        session = create_session(sample.campaign, actor=gm, billing=billing)
        move_to_phase(session, actor=gm, phase=Phase.PRE_GAME)
        return session

    def argue(player: User, kind: Kind, claim: Claim, target: int = 0, die: int = 0) -> Argument:
        pick = session.picks.get(kind=kind)
        argument = make_argument(session, actor=player, pick_id=pick.pk, claim=claim)
        if target:
            judge_argument(argument, actor=gm, target=target)
        return roll_argument(argument, actor=player, die=loaded_die(die)) if die else argument

    prologue = Writing(
        "The three of them met in a ditch outside Abbeville, hiding from one patrol."
    )
    add_entry(sample.campaign, actor=gm, writing=prologue)

    session = begin("The Ford at Blanchetaque", days_ahead=-7)
    bells = argue(odo, Kind.RUMOUR, _BELLS, target=7, die=13)
    argue(tristan, Kind.MOTIVE, _DEBT, target=4, die=9)
    armourer = argue(aude, Kind.HOPE, _ARMOURER, target=15, die=6)
    argue(odo, Kind.FAR_AWAY, _POPE, target=2, die=18)
    yield
    move_to_phase(session, actor=gm, phase=Phase.POST_GAME)
    argue(tristan, Kind.ELSEWHERE, _GAUNTLET, target=11, die=14)
    argue(aude, Kind.GROWTH, Claim(_MERCY, character_id=plays[aude]), target=4, die=15)
    argue(odo, Kind.GROWTH, Claim(_CIPHER, character_id=plays[odo]), target=7, die=7)
    bond = Claim(_RECIPE, character_id=plays[aude], contact="Wat the Cook")
    argue(aude, Kind.BOND, bond, target=11, die=12)
    argue(aude, Kind.ELSEWHERE, _BONES, target=11, die=19)
    move_to_phase(session, actor=gm, phase=Phase.CLOSED)
    yield

    session = begin("A Letter for Amiens", days_ahead=7)
    update_hook(bells.hook, actor=gm, session=session, used=False)
    argue(tristan, Kind.RUMOUR, _DOGS, target=11, die=4)
    argue(aude, Kind.HOPE, Claim(retry_of=armourer.pk), target=11, die=16)
    argue(odo, Kind.DEPARTURE, _HORSE)
    yield
    argue(odo, Kind.RUMOUR, _BRIBE, target=7, die=17)
    argue(tristan, Kind.MOTIVE, _PLEDGE, target=11, die=12)
