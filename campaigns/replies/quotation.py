"""E5: takes our own mail out of a reply. It goes by our marks and our name, in any language."""

import re
from itertools import takewhile
from typing import NamedTuple

from campaigns.replies.marks import CLOSING, OPENING, TOKEN

_MOST_ATTRIBUTION_LINES, _MOST_HEADER_LINES = 3, 10
_LONGEST_INTRODUCTION = 400
_DATE = re.compile(r"\b\d{1,2}[:.h]\d\d|(?<!\d)20\d\d(?!\d)")
_HEADER = re.compile(r"[> ]*\**[^\s:：][^:：]{0,24}[:：]\**\s*(.*)")
_RULE = re.compile(r"[> ]*(?:_{8,}|-{3,}[^-]{1,40}-{3,}|-{8,})\s*")
# A story has windows and tablets of its own, so a common word needs its capital, or an owner.
_DEVICE = (
    r"(?:iphone|ipad|(?<![a-z])ios|android|samsung|huawei|xiaomi|yahoo|gmail|smartphone|"
    r"(?-i:Outlook|Galaxy|Pixel|BlackBerry|Windows|Proton|Thunderbird)|"
    r"(?:my|mon) (?:phone|mobile|tablet))"
)
_SENT = (
    r"(?:sent (?:from|with|via|using)|get outlook|envoyé|obtenir|télécharge[rz]|gesendet|enviado|"
    r"obtener|obter|inviato|ottieni|verstuurd|verzonden|skickat|sendt|lähetetty|wysłane|odesláno|"
    r"отправлено|στάλθηκε|trimis|נשלח|发自|獲取|获取|從我的)"
)
_SENT_LAST = r"(?:gesendet|herunterladen|beziehen|downloaden|から送信|を取得|에서 보냄|gönderildi)"
_DEVICE_LINE = re.compile(
    rf"(?:{_SENT}[^.,:;!?]{{0,30}}?{_DEVICE}[^.,:;!?]{{0,30}}"
    rf"|[^.,:;!?]{{0,20}}{_DEVICE}[^.,:;!?]{{0,30}}{_SENT_LAST}"
    # These two add a slogan.
    rf"|(?:{_SENT} \w+ )?(?:Yahoo|Proton) Mail ?: .{{1,60}})\.?",
    re.IGNORECASE,
)
_SIGNATURE = re.compile("-- +")
_LINK = re.compile(r"\s*<https?://[^<>\s]*>|\[|\]\(https?://[^()\s]*\)")


class Sender(NamedTuple):
    """The site, as a reply names it."""

    name: str
    addresses: tuple[str, ...]

    def has_address_in(self, text: str) -> bool:
        text = TOKEN.sub("", text.lower()).replace("+@", "@")
        return any(address.lower() in text for address in self.addresses)

    def is_named_in(self, text: str) -> bool:
        return self.has_address_in(text) or bool(self.name and self.name in text)


def own_words(text: str, us: Sender) -> str:
    """What was written above, among and below the quotation, each part without its signature."""
    lines = text.split("\n")
    ours = _our_lines(lines, us)
    parts: list[list[str]] = [[]]
    for index, line in enumerate(lines):
        if index not in ours:
            parts[-1].append(line)
        elif parts[-1]:
            parts.append([])
    return "\n\n".join(filter(None, map(_unsigned, parts)))


def _our_lines(lines: list[str], us: Sender) -> set[int]:
    if (found := _opening(lines, us)) is None:
        return set()
    start, first = found
    closings = [index for index in range(first, len(lines)) if CLOSING in lines[index]]
    if not _is_quoted(lines[first]):
        return set(range(start, closings[-1] + 1 if closings else len(lines)))
    # With its end trimmed away, a later quotation may well be the writer's own.
    marked = [index for index in range(first, len(lines)) if OPENING.search(lines[index])]
    last = max([first, *closings, *(index for index in marked if _is_quoted(lines[index]))])
    while last + 1 < len(lines) and _is_quoted(lines[last + 1]):
        last += 1
    return {*range(start, first), *(i for i in range(first, last + 1) if _is_quoted(lines[i]))}


def _opening(lines: list[str], us: Sender) -> tuple[int, int] | None:
    """Where the introduction to our mail starts, and where its quotation does."""
    # Nothing of ours comes before our first line, however like an attribution it looks.
    if (first := next((i for i, one in enumerate(lines) if OPENING.search(one)), None)) is not None:
        while first and _is_quoted(lines[first]) and _is_quoted(lines[first - 1]):
            first -= 1
        return _introduction(lines, first, us), first
    for index, line in enumerate(lines):
        if _is_quoted(line) and not (index and _is_quoted(lines[index - 1])):
            end = next(
                (i for i in range(index, len(lines)) if not _is_quoted(lines[i])), len(lines)
            )
            run, start = lines[index:end], _introduction(lines, index, us)
            # Apple Mail quotes its own line of attribution.
            opens = " ".join(one.lstrip("> ") for one in run[:2])[:_LONGEST_INTRODUCTION]
            is_attributed = us.has_address_in(opens) and _DATE.search(opens)
            # A story may have a tiltyard in it too, so the name needs a day and a time.
            above = " ".join(lines[start:index])
            is_dated = _DATE.search(above) and len(re.findall(r"\d+", above)) > 2
            is_introduced = is_dated or us.has_address_in(above)
            if is_introduced or is_attributed or any(CLOSING in one for one in run):
                return start, index
    for index, line in enumerate(lines[:-2]):
        if _is_from(line, us) and all(map(_HEADER.match, lines[index + 1 : index + 3])):
            return _with_rule(lines, index), index
    return None


def _is_quoted(line: str) -> bool:
    return line.startswith(">")


def _introduction(lines: list[str], quotation: int, us: Sender) -> int:
    """The first line of the header block or the attribution above it, if it has either."""
    near = range(quotation - 1, max(quotation - 4 * _MOST_HEADER_LINES, 0) - 1, -1)
    above = [index for index in near if lines[index].strip()][:_MOST_HEADER_LINES]
    for count, index in enumerate(above):
        if _is_from(lines[index], us) and any(_HEADER.match(lines[i]) for i in above[:count]):
            while index and _is_from(lines[index - 1], us):
                index -= 1
            return _with_rule(lines, index)
    return _with_rule(lines, _attribution(lines, above, us)) if above else quotation


def _is_from(line: str, us: Sender) -> bool:
    """Whether it is a header, under any label, that holds just the site."""
    if len(line) > _LONGEST_INTRODUCTION or not (header := _HEADER.match(line)):
        return False
    name, _, address = header[1].replace("[", "<").partition("<")
    if us.has_address_in(name):
        return " " not in name.strip()
    return name.strip("\"' ") == us.name and (not address or us.has_address_in(address))


def _attribution(lines: list[str], above: list[int], us: Sender) -> int:
    """It names us, and may be wrapped. `above` holds the lines with words, nearest first."""
    end = above[0] + 1
    starts = [i for count, i in enumerate(above[:_MOST_ATTRIBUTION_LINES]) if i == end - 1 - count]
    for place, start in enumerate(starts):
        text = " ".join(one.strip() for one in lines[start:end])
        is_introduction = text.endswith((":", "：")) or us.has_address_in(text)
        if len(text) > _LONGEST_INTRODUCTION or not (us.is_named_in(text) and is_introduction):
            continue
        for higher in starts[place + 1 : place + 2]:
            line = lines[higher].strip()
            has_date = _DATE.search(line) and not _DATE.search(TOKEN.sub("", text))
            if line.endswith(("<", us.name)) or (has_date and not line.endswith((".", "!", "?"))):
                return higher
        return start
    return next((i for i in range(end, len(lines)) if lines[i].strip()), end)


def _with_rule(lines: list[str], start: int) -> int:
    """Outlook draws a line above its header block."""
    above = next((i for i in range(start - 1, -1, -1) if lines[i].strip()), None)
    return above if above is not None and _RULE.fullmatch(lines[above]) else start


def _unsigned(lines: list[str]) -> str:
    lines = [line.replace("\xa0", " ") for line in lines]
    kept = "\n".join(takewhile(lambda line: not _SIGNATURE.fullmatch(line), lines)).rstrip()
    before, _, last = kept.rpartition("\n")
    is_advert = len(last) < _LONGEST_INTRODUCTION and _DEVICE_LINE.fullmatch(
        _LINK.sub("", last).strip()
    )
    return (before.rstrip() if is_advert else kept).lstrip("\n")
