"""A game in full swing for the sample campaign, showing every kind of move."""

from collections.abc import Iterator

from campaigns.dice import loaded_die
from campaigns.registry import Sample
from matrix.rules.telling import Telling
from matrix.rules.world import Element, Kind, Move
from matrix.scenarios import ready_scenarios
from matrix.services.actions import add_action, rewrite_action, roll_against
from matrix.services.games import create_game
from matrix.services.hosting import pose_problem
from matrix.services.remarks import add_remark

_STONES = Telling(
    "Father Lubin turns the stones out on the chapel floor and finds them still damp. One has a "
    "live snail on it. Whoever filled this chest did it *here*, and did it last night. The "
    "ransom never left the Keep by the road.",
    focus="Father Lubin",
    moves=(Move("Father Lubin", "The Keep"),),
)
_MORTAR = Telling(
    "Colart leans on the bricked-up arch to get out of the rain, and it leans back. The mortar is "
    "flour and ash. Behind it he finds a flat boat, and in the boat a lady's grey glove.",
    focus="The Water Gate",
    introduces=(Element("the grey glove", Kind.THING, "Too fine for anyone who rows."),),
)
_CONFESSION = Telling(
    "Dame Mahaut sees the glove, goes white, and confesses to the murder before the whole hall.",
    focus="Dame Mahaut",
)
_CHESS = Telling(
    "Sir Hugh is brought to look at the living herald. He says that he has never seen the man "
    "before, and goes back to his chess.",
    focus="Sir Hugh Aldry",
)
_LODGER = Telling(
    "Colart follows the boat's track through the Eel Ponds to a hut on stilts. Jehanne meets him "
    "at the ladder with an eel spear. Behind her, someone coughs.\n\n"
    "“That is my aunt,” she says. The aunt is wearing spurs.",
    focus="Jehanne Crow",
    introduces=(Element("The Stilt Hut", Kind.LOCATION, "It has no path, and pays no rent."),),
    moves=(Move("Big Colart", "The Stilt Hut"), Move("Jehanne Crow", "The Stilt Hut")),
)
_TRYST = Telling(
    "At dusk the herald asks the way to the privy, and takes the stair to the Water Gate instead. "
    "Sir Aymer, who stands guard there for his supper, watches him search the mud. What he wants "
    "is in Colart's belt: the grey glove.",
    focus="Falcon Herald",
    moves=(Move("Falcon Herald", "The Water Gate"),),
)
_DRAGGING = Telling(
    "Father Lubin knows that snail. It lives nowhere but the Eel Ponds, so he borrows a rake from "
    "Brother Anselm, and wades in to drag for the ransom. Sir Hugh, who is playing Dame Alix at a "
    "window of the Keep, loses a bishop.",
    focus="Father Lubin",
    moves=(Move("Father Lubin", "The Eel Ponds"),),
)
_CHESS_REWRITTEN = Telling(
    "Sir Hugh is brought to look at the living herald. He says, a little too quickly, that the "
    "dead man was the impostor, and goes back to his chess."
)


def add_sample(sample: Sample) -> Iterator[None]:
    maud, (odo, tristan, aude) = sample.gm, sample.players
    scenario = ready_scenarios()["the-second-herald"].scenario
    game = create_game(sample.campaign, actor=maud, scenario=scenario, element_cap=8)

    add_action(game, actor=aude, telling=_STONES)
    mortar = add_action(game, actor=odo, telling=_MORTAR)
    roll_against(mortar, actor=maud, die=loaded_die(4, 5))
    yield
    confession = add_action(game, actor=maud, telling=_CONFESSION)
    roll_against(confession, actor=odo, die=loaded_die(1, 3))
    add_remark(game, actor=maud, text="Too soon? Very well, she has never seen that glove.")
    chess = add_action(game, actor=aude, telling=_CHESS)
    yield
    add_action(game, actor=odo, telling=_LODGER)
    pose_problem(game, actor=maud, text="Who is Jehanne hiding?")
    rewrite_action(chess, actor=tristan, telling=_CHESS_REWRITTEN)
    yield
    add_action(game, actor=maud, telling=_TRYST)
    add_action(game, actor=aude, telling=_DRAGGING)
