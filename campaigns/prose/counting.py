import re
import unicodedata
from typing import NamedTuple

from campaigns.prose.parsing import paragraphs, parse, plain

HAN_AND_KANA = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
_WORD_BREAK = re.compile(rf"\s+|[–—―…]|-{{2,}}|\.{{3,}}|([{HAN_AND_KANA}])")


class Count(NamedTuple):
    words: int
    paragraphs: int


def count(text: str) -> Count:
    # A bare URL is one word, whatever dashes and dots it holds.
    seen = " ".join(
        "".join("link" if run.style.bare_link else run.text for run in block.runs)
        for block in parse(text)
    )
    pieces = filter(None, _WORD_BREAK.split(seen))
    return Count(sum(any(map(str.isalnum, piece)) for piece in pieces), len(paragraphs(text)))


def gist(text: str) -> str:
    """The text without case, spacing, punctuation or markup."""
    folded = unicodedata.normalize("NFKC", plain(text)).casefold()
    # Vowel signs are marks, not letters, in many scripts. Variation selectors are marks too.
    return "".join(
        character
        for character in re.sub("[\ufe00-\ufe0f]", "", folded)
        if unicodedata.category(character)[0] in "LMN"
    )
