"""E5: from a message to the words that its writer typed."""

import re

from campaigns import limits
from campaigns.replies.html_text import text_of_html
from campaigns.replies.marks import without_tokens
from campaigns.replies.message import Incoming
from campaigns.replies.quotation import Sender, own_words
from campaigns.replies.wrapping import unflowed, unwrapped
from campaigns.text import tidy_text

_LAYOUT = re.compile(r"[\s*>_/]+")


def is_too_long(message: Incoming) -> bool:
    return len(message.body("plain").strip() or message.body("html")) > limits.MAIL_CHARACTERS


def words_of(message: Incoming, us: Sender, keywords: re.Pattern[str]) -> str:
    plain, html = (message.body(kind)[: limits.MAIL_CHARACTERS] for kind in ("plain", "html"))
    plain = plain.replace("\r\n", "\n").replace("\ufeff", "")
    if message.is_flowed:
        typed = own_words(unflowed(plain, deletes_spaces=message.deletes_spaces), us)
    else:
        typed = unwrapped(own_words(plain, us), keywords)
    shown = own_words(text_of_html(html.replace("\ufeff", "")), us)
    # Where the parts agree, the HTML has the writer's own line breaks. Yahoo and Samsung lose those
    # of the plain part, so that what should be cut is run on to the end of it.
    in_html, in_plain = (_LAYOUT.sub("", one) for one in (shown, typed))
    runs_on = in_html and in_plain.startswith(in_html) and len(html) < limits.MAIL_CHARACTERS
    is_html_better = in_html == in_plain or runs_on or not plain.strip()
    return tidy_text(without_tokens(shown if is_html_better else typed))
