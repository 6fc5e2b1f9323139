from joust.models.jousts import Horse, Joust
from joust.models.knights import Knight
from joust.models.tournaments import Entrant, Tournament
from joust.models.wagers import Bet, Book, LedgerRow, Purse

__all__ = ["Bet", "Book", "Entrant", "Horse", "Joust", "Knight", "LedgerRow", "Purse", "Tournament"]
