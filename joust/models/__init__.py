from joust.models.jousts import Horse, Joust
from joust.models.knights import Knight
from joust.models.scoring import HouseScoring
from joust.models.stands import Guest, GuestBet, GuestRow, Stands
from joust.models.tournaments import Entrant, Tournament
from joust.models.wagers import Bet, Book, LedgerRow, Purse

__all__ = [
    "Bet",
    "Book",
    "Entrant",
    "Guest",
    "GuestBet",
    "GuestRow",
    "Horse",
    "HouseScoring",
    "Joust",
    "Knight",
    "LedgerRow",
    "Purse",
    "Stands",
    "Tournament",
]
