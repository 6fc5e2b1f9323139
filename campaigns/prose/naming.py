"""W3: which of many names a text holds. Appearances are stored, so a change needs a migration."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from html import escape, unescape
from itertools import accumulate

from campaigns.prose.folding import fold, fold_each

Words = tuple[str, ...]

# Thai, Lao, Tibetan, Burmese, Khmer, kana and Han. Korean has spaces, but none before a particle.
_UNSPACED = (
    "\u0e00-\u0fff\u1000-\u11ff\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
)
_TAG = re.compile(r"(<a .*?</a>|<[^>]*>)")


@cache
def _word_pattern(is_ascii: bool) -> re.Pattern[str]:
    """A word, a possessive or one sign. A hyphen parts words as a space does."""
    if is_ascii:
        return re.compile(r"[a-z0-9]+(?:'(?!s\b)[a-z0-9]+)*|'s\b|[^\s-]")
    letters = map(chr, range(0x300, 0x3100))
    marks = "".join(one for one in letters if unicodedata.category(one)[0] == "M")
    letter = rf"[^\W_{_UNSPACED}]"
    run, possessive = rf"(?:{letter}+[{marks}]*)+", rf"s(?!{letter})"
    return re.compile(
        rf"{run}(?:'(?!{possessive}){run})*|'{possessive}|[^\s\u2010-][{marks}\u1160-\u11ff]*"
    )


def words_in(name: str) -> Words:
    folded = fold(name)
    return tuple(_word_pattern(folded.isascii()).findall(folded))


class Names:
    """Each name stands for the ids of all that go by it."""

    def __init__(self, named: Iterable[tuple[int, str]]) -> None:
        self._ids: dict[Words, list[int]] = {}
        # For each word that a name starts with, how many words those names have.
        self._lengths: dict[str, set[int]] = {}
        for pk, name in named:
            if words := words_in(name):
                self._ids.setdefault(words, []).append(pk)
                self._lengths.setdefault(words[0], set()).add(len(words))

    def __len__(self) -> int:
        return len(self._ids)

    def named_in(self, folded: str) -> set[int]:
        words = _word_pattern(folded.isascii()).findall(folded) if self._ids else []
        return {pk for _, _, ids in self._longest(words) for pk in ids}

    def mark(self, html: str, wrap: Callable[[str, list[int]], str]) -> str:
        """Passes each name in rendered prose through `wrap`, with its ids. Links are left alone."""
        pieces = _TAG.split(html)
        pieces[::2] = ["".join(self._marked(unescape(text), wrap)) for text in pieces[::2]]
        return "".join(pieces)

    def _marked(self, text: str, wrap: Callable[[str, list[int]], str]) -> Iterator[str]:
        if text.isascii():
            folded, places = text.lower(), None
        else:
            letters = fold_each(text)
            # From a place in the folded text to the last that it can be in the text itself.
            places = {end: at for at, end in enumerate(accumulate(map(len, letters), initial=0))}
            folded = "".join(letters)
        words, done = list(_word_pattern(folded.isascii()).finditer(folded)), 0
        for first, last, ids in sorted(self._longest([word[0] for word in words])):
            start, end = words[first].start(), words[last - 1].end()
            if places:
                start, end = places.get(start, -1), places.get(end, -1)
            if done <= start < end:
                yield escape(text[done:start]) + wrap(escape(text[start:end]), ids)
                done = end
        yield escape(text[done:])

    def _longest(self, words: Sequence[str]) -> Iterator[tuple[int, int, list[int]]]:
        found = [
            (-sum(map(len, name)), start, start + length, self._ids[name])
            for start, word in enumerate(words)
            if word in self._lengths
            for length in self._lengths[word]
            if len(name := tuple(words[start : start + length])) == length and name in self._ids
        ]
        taken: set[int] = set()
        for _, start, end, ids in sorted(found):
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                yield start, end, ids
