"""What the site writes into its own mail, so as to know it again in a reply."""

import re

TOKEN_PREFIX = "tyr"
# Base 32 in one case, since mail servers may change an address's case.
TOKEN_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
TOKEN_LENGTH = 26
TOKEN = re.compile(f"{TOKEN_PREFIX}[a-z2-7]{{{TOKEN_LENGTH}}}", re.IGNORECASE | re.ASCII)
# Both are short enough to be quoted twice without being wrapped.
OPENING = re.compile(rf"\[Tiltyard\s+({TOKEN.pattern})", re.IGNORECASE)
CLOSING = "[Tiltyard: end of mail]"
UNSUBSCRIBE = re.compile(r"/unsubscribe/([\w-]+)/")


def opening(token: str) -> str:
    return f"[Tiltyard {token}: write above this line]"


def token_in(addresses: str, body: str) -> str:
    """The address comes first. A mail about several games has more tokens below its own."""
    if found := TOKEN.search(addresses):
        return found[0].lower()
    if found := OPENING.search(body):
        return found[1].lower()
    return found[0].lower() if (found := TOKEN.search(body)) else ""


def without_tokens(text: str) -> str:
    """E7."""
    text = UNSUBSCRIBE.sub("/unsubscribe/", text)
    return re.sub(rf"\+?{TOKEN.pattern}", "", text, flags=TOKEN.flags)
