"""Names in any script: which are usernames, when two are the same, and how a reader sorts them."""

import re
import unicodedata

from django.core.exceptions import ValidationError

from campaigns import prose

# Joiners and variation selectors choose a letter's shape, and make no other name.
_SHAPING = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Hangul fillers and the empty Braille cell count as signs, and show nothing.
_BLANK = re.compile("[\u115f\u1160\u2800]")
_LONGEST_USERNAME = 150


def is_in_a_word(character: str) -> bool:
    """Unlike `\\w`, it takes the marks with which many scripts write their vowels."""
    return unicodedata.category(character)[0] in "LMN"


def validate_username(username: str) -> None:
    letters = _SHAPING.sub("", username)
    is_spelt_well = all(is_in_a_word(one) or one in ".+-_@" for one in letters)
    if not (letters and is_spelt_well) or unicodedata.category(letters[0])[0] == "M":
        raise ValidationError("A username is letters, digits and . + - _ with no spaces.")


def username_key(username: str) -> str:
    """What all spellings of a username share. Accents count, and case does not."""
    letters = unicodedata.normalize("NFKC", _SHAPING.sub("", username[:_LONGEST_USERNAME]))
    return unicodedata.normalize("NFKC", letters.casefold())


def sort_key(name: str) -> bytes:
    """Word by word, without case, accents or punctuation, and with 9 before 10.

    It is bytes, which every database orders alike, whatever its locale.
    """
    kept = "".join(one for one in prose.fold(name) if is_in_a_word(one) or one in " -")
    words = " ".join(kept.replace("-", " ").split())
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), words or name).encode()


def nickname_key(nickname: str) -> str:
    """What two nicknames share if a crowd would confuse them. It is empty for a blank one."""
    seen = (one for one in username_key(nickname) if unicodedata.category(one)[0] not in "CZ")
    return _BLANK.sub("", "".join(seen)).replace("’", "'")
