"""A guest's purse."""

from collections.abc import Iterable

GUEST_COINS = 100
LEAST_COINS = 10


def top_up(coins: int) -> int:
    """S2, for a guest with no bet open."""
    return max(0, LEAST_COINS - coins)


def top_ups_needed(history: Iterable[tuple[int, bool]]) -> int:
    """S2: how much of its top-ups a purse still needed, once annulled jousts are left out.

    `history` is each later change to the opening purse, and whether it was a top-up.
    """
    coins, needed = GUEST_COINS, 0
    for amount, is_top_up in history:
        if is_top_up:
            amount = min(amount, top_up(coins))
            needed += amount
        coins += amount
    return needed
