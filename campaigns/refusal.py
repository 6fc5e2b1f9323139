from collections.abc import Collection, Iterable
from http import HTTPStatus


class Refusal(Exception):
    """A move that is not allowed, with a sentence that tells the player why.

    The status is 400 for bad input, 403 for a move that is not this person's to make, and 409 for
    one that the state of play rules out. `code` names the reason for programs, and never changes.
    """

    def __init__(self, sentence: str, status: int = HTTPStatus.BAD_REQUEST, code: str = "") -> None:
        super().__init__(sentence)
        self.status = status
        self.code = code


def forbidden(sentence: str, code: str = "") -> Refusal:
    return Refusal(sentence, HTTPStatus.FORBIDDEN, code)


def conflict(sentence: str, code: str = "") -> Refusal:
    return Refusal(sentence, HTTPStatus.CONFLICT, code)


def enforce(*bars: Refusal | None) -> None:
    """Raises the first refusal. Rules return theirs, so that a page can ask without trying."""
    for bar in bars:
        if bar:
            raise bar


def require_warned(at_stake: Iterable[object], warned: Collection[str] | None, news: str) -> None:
    """Holds back a move that would now do more than its form said. A script sends no `warned`."""
    if warned is not None and not set(map(str, at_stake)) <= set(warned):
        raise conflict(f"{news} since you opened this. Look again, then confirm.", code="stale")
