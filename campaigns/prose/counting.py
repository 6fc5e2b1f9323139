import re
import unicodedata
from typing import NamedTuple

from campaigns.prose.folding import decomposed
from campaigns.prose.parsing import paragraphs, parse, plain

HAN_AND_KANA = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
# Thai, Lao, Burmese and Khmer, less their punctuation.
_UNSPACED = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e50-\u0e59\u0e81-\u0edf\u1000-\u1049\u1050-\u109d"
    "\u1780-\u17d3\u17d7\u17dc-\u17e9"
)
_WORD_BY_LENGTH = re.compile(f"[{HAN_AND_KANA}]|[{_UNSPACED}]{{1,5}}")
_WORD_BREAK = re.compile(r"[–—―…]|-{2,}|\.{3,}")
_WORD = re.compile(r"[^\W_]\S*")


class Count(NamedTuple):
    words: int
    paragraphs: int


def count(text: str) -> Count:
    # A bare URL is one word, whatever dashes and dots it holds.
    seen = " ".join(
        "".join("link" if run.style.bare_link else run.text for run in block.runs)
        for block in parse(text)
    )
    spaced, unspaced_words = _WORD_BY_LENGTH.subn(" ", seen)
    words = unspaced_words + len(_WORD.findall(_WORD_BREAK.sub(" ", spaced)))
    return Count(words, len(paragraphs(text)))


def gist(text: str) -> str:
    """The text without case, spacing, punctuation or markup. Denied actions store a hash of it."""
    folded = unicodedata.normalize("NFKC", decomposed(plain(text))).casefold()
    # Vowel signs are marks, not letters, in many scripts. Variation selectors are marks too.
    kept = {ord(one): one if unicodedata.category(one)[0] in "LMN" else None for one in set(folded)}
    return folded.translate(kept | dict.fromkeys(range(0xFE00, 0xFE10)))
