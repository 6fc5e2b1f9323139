"""A card is its code, such as "10H" or "KS"."""

from collections.abc import Sequence

from campaigns.refusal import Refusal

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
# From the lowest.
SUITS = {"C": "clubs", "S": "spades", "D": "diamonds", "H": "hearts"}
PIPS = {"C": "♣", "S": "♠", "D": "♦", "H": "♥"}
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
JACK, ACE = 11, 14

# J3, J12: equal ranks go by suit.
STRENGTH = {card: position for position, card in enumerate(DECK)}
_RANK_NAMES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def value(card: str) -> int:
    return STRENGTH[card] // 4 + 2


def card_name(card: str) -> str:
    return f"{_RANK_NAMES.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}"


def since_shuffle(shown: Sequence[str]) -> list[str]:
    """J11: a deck that runs out is reshuffled."""
    return list(shown[len(shown) - len(shown) % len(DECK) :])


def clean_card(typed: str) -> str:
    card = "".join(typed.upper().translate(str.maketrans("♣♠♦♥", "CSDH")).split())
    if card not in STRENGTH:
        raise Refusal("Name a card by its rank and suit, as in 10H, QS or AD.", code="unknown-card")
    return card
