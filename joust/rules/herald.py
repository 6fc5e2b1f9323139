"""What the herald cries. In each line, {a} struck the blow and {b} took it."""

from campaigns.prose import isolated
from joust.rules.passes import Blow, Outcome

_LINES = {
    Blow.BOTH_HELMETS: (
        "Two helms go bouncing down the lists, and {a} and {b} ride on bareheaded.",
        "Both points find the visor. {a} and {b} blink at each other in the daylight.",
        "A double ring, like bells! The squires run out for two helmets.",
        "Crest for crest: neither {a} nor {b} has anything left to lift to the stands.",
    ),
    Blow.HELMET: (
        "{a} lifts the helm from {b} as neatly as a lid from a pot.",
        "The laces burst, and the helmet of {b} sails into the stands. A stroke for {a}!",
        "{a} aims high, and {b} finishes the course with the wind in both ears.",
        "Full on the visor! {a} leaves {b} bareheaded and astonished.",
        "{a} carries the helm of {b} to the end of the lists on the point of the lance.",
        "Sparks from the brow of {b}, and the helmet is gone. {a} never wavered.",
        "A page will be a while finding the helm that {a} has just struck from {b}.",
        "{a} picks the crest off {b} like a pear from a branch.",
        "The ladies rise for {a}. {b} is feeling about for a helmet.",
        "One clean note of steel, and all can see the face of {b}. Well struck, {a}!",
    ),
    Blow.UNHORSING: (
        "{a} drives home, and {b} leaves the saddle like a sack from a cart.",
        "The girth holds and {b} does not. {a} rides on alone.",
        "{b} sees a great deal of sky, by courtesy of {a}.",
        "Down goes {b}, with a noise like a kitchen falling! {a} hardly sways.",
        "{a} leans into it, and the horse of {b} reaches the far end unaccompanied.",
        "Both stirrups fly up. {a} has planted {b} in the sand.",
        "{b} hangs on for three strides, and then remembers the ground. It was {a} who did it.",
        "The lance of {a} bends like a bow, and it is {b} who is shot from it.",
        "A blow to tell grandchildren of: {a} sets {b} down a full length behind the horse.",
        "{a} finds the very middle of the shield. The marshals go to help {b} up.",
        "{b} meets {a}, then the barrier, and then the earth.",
        "Unhorsed! {b} is sitting in the lists, and {a} is already turning.",
    ),
    Blow.SEAT_KEPT: (
        "{a} strikes hard enough to fell an oak, but {b} clings on. The lance breaks.",
        "{b} is laid flat along the crupper by {a}, and somehow sits up again.",
        "The lance of {a} goes to splinters. {b} loses a stirrup and nothing more.",
        "{b} crouches so low that {a} can only break a lance on the rim of the shield.",
        "Surely down! But no: {b} has the mane in both fists, and {a} has a stump.",
        "{a} hits like a mill hammer. {b} reels, prays, and stays in the saddle.",
        "The horse of {b} sits back on its haunches, and the lance of {a} gives first.",
        "More by luck than art, {b} outlasts the lance of {a}.",
    ),
    Blow.LANCE: (
        "{a} breaks a lance fairly on the shield of {b}.",
        "Ash flies, and {a} holds up the stump for the judges. {b} touched nothing.",
        "A workmanlike stroke from {a}, and the paint comes off the arms of {b}.",
        "{b} lowers the point too late, and {a} shivers a lance in reply.",
        "Crack! {a} will need another lance, and {b} will have a bruise.",
        "{a} keeps a straighter line than {b}, and has the splinters to prove it.",
        "The coronel of {a} bites on the shoulder of {b}, and the shaft snaps in three.",
        "No great harm to {b}, but the heralds cut a notch for {a}.",
        "{a} showers the front row with kindling, at the expense of {b}.",
        "{b} flinches by a finger's breadth. It is enough for {a}.",
    ),
    Blow.MISS: (
        "{a} and {b} thunder past each other, and wound only the air.",
        "Both points wander. Somebody in the stands asks when it will begin.",
        "The horses, at least, ran well. Neither {a} nor {b} comes near.",
        "{a} aims at the sky and {b} at the barrier. Both succeed.",
        "A clean miss on either side, and a pie seller laughs aloud.",
        "{a} and {b} pass like strangers on a bridge.",
    ),
    Blow.GLANCE: (
        "Both lances skid off the shields. Nothing between {a} and {b}.",
        "A scrape, a spark, and two whole lances. The judges look at their hands.",
        "{a} grazes {b}, {b} grazes {a}, and the armourers sigh.",
        "Evenly ridden and evenly turned aside.",
        "The points ring off the plate and slide away. No score for {a} or {b}.",
        "So close that their knees nearly touch, yet neither lance will break.",
        "{a} and {b} trade a little paint.",
        "Two good seats and two slippery shields: the pass is void.",
    ),
}


def cry(outcome: Outcome, names: tuple[str, str], turn: int) -> str:
    """Passes whose `turn` numbers are close together never get the same line."""
    lines = _LINES[outcome.blow]
    striker = outcome.striker or 0
    return lines[turn % len(lines)].format(
        a=isolated(names[striker]), b=isolated(names[1 - striker])
    )
