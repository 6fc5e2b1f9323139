"""One message, as far as its headers and its parts can say. Nothing here trusts it."""

import hashlib
import re
from email import message_from_bytes
from email.message import Message
from email.utils import getaddresses
from functools import cached_property

from campaigns.replies.marks import token_in
from campaigns.text import tidy_line

_RECIPIENTS = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To")
_MACHINE_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients", "List-Id")
_MACHINE_PRECEDENCE = {"bulk", "junk", "list", "auto_reply"}
_SIGNATURES = {"application/pgp-signature", "application/pkcs7-signature"}
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_COMMENT = re.compile(r"\([^()]*\)")
_DMARC = re.compile(r";\s*dmarc\s*=\s*(\w+)", re.IGNORECASE)
_HEADER_CHARACTERS = 2000
_CONTAINER = re.compile(rb"(?im)^content-type:\s{0,80}(?:multipart|message)/")
# The parser tries each line against the boundary of every part that holds it.
_MOST_CONTAINERS = 30
# Mail programs write the first name, and mean the second, which has more characters.
_AS_MEANT = {
    "us-ascii": "utf-8",
    "iso-8859-1": "cp1252",
    "iso-8859-8-i": "cp1255",
    "iso-8859-9": "cp1254",
    "windows-874": "cp874",
    "iso-2022-jp": "iso2022_jp_ext",
    **dict.fromkeys(["gb2312", "gbk"], "gb18030"),
    **dict.fromkeys(["shift_jis", "windows-31j"], "cp932"),
    **dict.fromkeys(["euc-kr", "ks_c_5601-1987"], "cp949"),
}


class Incoming:
    """It is parsed by the older policy, which takes any header, and in linear time."""

    def __init__(self, raw: bytes) -> None:
        if len(_CONTAINER.findall(raw)) > _MOST_CONTAINERS:
            raise ValueError("It has too many parts within parts.")
        self.raw = raw if b"\n" in raw else raw.replace(b"\r", b"\n")
        self._message = message_from_bytes(self.raw)
        for part in _leaves(self._message):
            _unpad(part)

    def _headers(self, *names: str) -> list[str]:
        found = (one for name in names for one in self._message.get_all(name, ()))
        return [" ".join(str(one)[:_HEADER_CHARACTERS].split()) for one in found]

    def _header(self, name: str) -> str:
        return next(iter(self._headers(name)), "")

    @cached_property
    def sender(self) -> str:
        """Empty unless there is just one."""
        senders = [one for _, one in getaddresses(self._headers("From")[:2]) if "@" in one]
        return tidy_line(senders[0]).lower()[:254] if len(senders) == 1 else ""

    @property
    def message_id(self) -> str:
        return found[0] if (found := _MESSAGE_ID.search(self._header("Message-ID"))) else ""

    @cached_property
    def digest(self) -> str:
        """E8: what every delivery of it shares. Servers add headers on the way."""
        content = self.message_id or [self._header("Date"), *map(_bytes, self._text_parts)]
        return hashlib.sha256(ascii([self.sender, content]).encode()).hexdigest()

    @cached_property
    def token(self) -> str:
        """It is ASCII, so it is found without trusting the charset. UTF-16 only adds zeros."""
        bodies = b"\n".join(map(_bytes, self._text_parts)).replace(b"\0", b"").decode("latin-1")
        return token_in(" ".join(self._headers(*_RECIPIENTS, "Subject")), bodies)

    @property
    def is_automatic(self) -> bool:
        """E8, by RFC 3834 and by what programs that are older than it send."""
        submitted = re.split("[ ;(]", self._header("Auto-Submitted").lower())[0]
        return (
            submitted not in ("", "no")
            or self._header("Precedence").lower() in _MACHINE_PRECEDENCE
            or self._header("Return-Path") == "<>"
            or self._message.get_content_type() == "multipart/report"
            or self.sender.startswith("mailer-daemon@")
            or bool(self._headers(*_MACHINE_HEADERS))
        )

    @property
    def is_bounce(self) -> bool:
        """RFC 3464. A report that delivery is only delayed is none."""
        actions = (str(part.get("Action", "")).strip().lower() for part in self._message.walk())
        return "failed" in actions or bool(self._headers("X-Failed-Recipients"))

    @property
    def fails_dmarc(self) -> bool:
        """The receiving server writes its results above any that the sender made up."""
        results = (_COMMENT.sub("", one) for one in self._headers("Authentication-Results"))
        verdicts = (found[1] for one in results if (found := _DMARC.search(f";{one}")))
        return next(verdicts, "").lower() == "fail"

    @property
    def has_attachments(self) -> bool:
        others = (part for part in _leaves(self._message) if not _is_text(part))
        return any(
            part.get_content_type().replace("/x-", "/") not in _SIGNATURES for part in others
        )

    @cached_property
    def _text_parts(self) -> list[Message]:
        return list(filter(_is_text, _leaves(self._message)))

    def body(self, subtype: str) -> str:
        """Apple Mail sends its text in pieces, around any pictures."""
        return "\n".join(map(_decoded, self._parts(subtype)))

    @property
    def is_flowed(self) -> bool:
        return any(_says(part, "format", "flowed") for part in self._parts("plain"))

    @property
    def deletes_spaces(self) -> bool:
        return any(_says(part, "delsp", "yes") for part in self._parts("plain"))

    def _parts(self, subtype: str) -> list[Message]:
        return [part for part in self._text_parts if part.get_content_subtype() == subtype]


def _leaves(part: Message) -> list[Message]:
    """A forwarded message is one attachment, whatever it holds."""
    if part.get_content_maintype() == "multipart" and isinstance(inner := part.get_payload(), list):
        return [leaf for one in inner if isinstance(one, Message) for leaf in _leaves(one)]
    return [part]


def _unpad(part: Message) -> None:
    """RFC 2045 lets a server pad lines with spaces, which Python's decoders do not expect."""
    if encoding := str(part.get("Content-Transfer-Encoding", "")).strip().lower():
        part.replace_header("Content-Transfer-Encoding", encoding)
    text = part.get_payload() if encoding == "quoted-printable" else None
    if isinstance(text, str) and text.isascii():
        part.set_payload(re.sub(r"=[ \t]+(?=\r?\n)", "=", text))


def _is_text(part: Message) -> bool:
    is_file = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not is_file


def _says(part: Message, name: str, value: str) -> bool:
    return str(part.get_param(name, "")).lower() == value


def _bytes(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _decoded(part: Message) -> str:
    """Whatever does not fit its charset becomes U+FFFD, for which a reply is refused."""
    label = part.get_content_charset("utf-8")
    try:
        return _bytes(part).decode(_AS_MEANT.get(label, label), "replace")
    except (LookupError, ValueError):
        return _bytes(part).decode("ascii", "replace")
