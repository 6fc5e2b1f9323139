"""Where an address ends, and what a link to it holds.

No pattern here goes back over what it has read, and brackets nest only so deep, so that a failed
match costs no more than the text up to the next few brackets.
"""

import re
from html import unescape
from html.entities import html5
from urllib.parse import quote

_SCHEME = "(?ai:https?://|mailto:)"
# Quotation marks, long dashes and other scripts' stops belong to the sentence around an address.
_STOPS = (
    r"\s<>«»‘‚“”„‹›—―…،؛؟۔।॥\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    r"、。〈-】〔-〛〝-〟！（），．：；＜＞？［］｛-､"
)
_IN_PATH = rf'[^{_STOPS}()\[\]{{}}"*]'
_LETTERS = r"(?>(?:[^\W_]++|[\u0300-\u036f\u0900-\u0dff])+)"
# Where words have no spaces, the sentence may run straight on from ".org".
_LABEL = rf"(?:[a-zA-Z0-9]++(?=[\u0e00-\u0eff\u3040-\ud7ff])|{_LETTERS}(?:-++{_LETTERS})*)"
_HOST = rf"(?>{_LABEL}(?:\.{_LABEL})*)(?!_[^\W_])"
_PATH = (
    rf"[/?#](?>(?:{_IN_PATH}++|\*(?!\*)|\((?>(?:[^\s()]++|\([^\s()]*+\))*)\)"
    r'|\[[^\s\[\]/]*+\](?!\()|\{[^\s{}]*+\}|(?<==)"[^\s"]++")*)'
)
BARE = (
    rf"(?<![a-zA-Z0-9])(?:(?ai:https?://)(?:[\w.:%+~-]{{1,50}}+@)?{_HOST}(?::[0-9]{{1,5}})?"
    rf"(?:{_PATH})?|(?ai:mailto:[\w.;:&=+$,-]{{1,64}}+)@{_HOST})"
)
ANGLED = (
    rf"<(?:{_SCHEME}[^<>\x00-\x20]*+"
    r"|(?a:[\w.!#$%&'*+/=?^`{|}~-]++@(?>[a-zA-Z0-9][a-zA-Z0-9-]*+(?:\.[a-zA-Z0-9-]++)*)))>"
)


def _in_brackets(depth: int) -> str:
    deeper = rf"|\({_in_brackets(depth - 1)}\)" if depth else ""
    return rf"(?>(?:[^\x00-\x20()\\]++|\\[^ ]{deeper})*)"


_TITLE = "|".join(
    rf"{opening}(?>(?:[^{opening}{closing}\\]++|\\[\s\S])*){closing}"
    for opening, closing in ['""', "''", (r"\(", r"\)")]
)
# What follows a link's label.
TARGET = re.compile(
    rf"\([ \t\n]*+(?:<({_SCHEME}[^<>\n]*+)>|({_SCHEME}{_in_brackets(3)}))"
    rf"(?:[ \t\n]++(?:{_TITLE}))?[ \t\n]*+\)"
)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{2,32};)")
_SAFE = ";/?:@&=+$,!*'()#%"
_UNSAFE = re.compile(rf"[^\w.~{_SAFE}-]", re.ASCII)
_LONE_PERCENT = re.compile("%(?![0-9a-fA-F]{2})")
_AUTHORITY = re.compile(r"(\w+:(?://)?(?:[^/?#@]*+@)?)(\[[0-9a-fA-F:.]+\]|[^/?#:]*)(.*)", re.DOTALL)
# Punycode is quadratic. A browser finds a host of more bytes from its percent-encoding.
_LONGEST_CODED_HOST = 63


def trimmed(address: str, *, in_underscores: bool) -> str:
    """A bare address, less the marks that end its sentence or its emphasis."""
    return address.rstrip(".,:;!?'’–*" + "_" * in_underscores)


def href_of_target(target: re.Match[str]) -> str:
    return href_of(_ESCAPED.sub(_unescaped, target[1] or target[2]))


def href_of(address: str) -> str:
    if "%" in address:
        address = _LONE_PERCENT.sub("%25", address)
    parts = _UNSAFE.search(address) and _AUTHORITY.fullmatch(address.strip())
    if not parts:
        return address
    scheme, host, rest = parts.groups()
    if not host.isascii() and len(host.encode()) <= _LONGEST_CODED_HOST:
        host = ".".join(
            label if label.isascii() else f"xn--{label.encode('punycode').decode()}"
            for label in host.split(".")
        )
    return quote(scheme, _SAFE) + quote(host, _SAFE + "[]" * (":" in host)) + quote(rest, _SAFE)


def _unescaped(match: re.Match[str]) -> str:
    if match[1]:
        return match[1]
    return unescape(match[0]) if match[2][0] == "#" else html5.get(match[2], match[0])
