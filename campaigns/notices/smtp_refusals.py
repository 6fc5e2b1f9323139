"""Whether a mail server has refused one message, or the site itself."""

import re
import smtplib

# RFC 3463: the recipient's address, their mailbox, or the message's size or form.
_OWN_FAULTS = re.compile(r"5\.(1\.([0-46]|10)|2\.[1-3]|3\.4|6\.\d+)")
_STATUS = re.compile(r"#?(5\.\d+\.\d+)")
# Many servers give no such status, and answer RCPT with what they hold against the sender.
_ABOUT_THE_SITE = re.compile(r"\b(relay(ing)?|sender|authenticat\w+)\b(?![\w.@-]*[@>])", re.I)
_RECIPIENT_CODES = {501, 550, 551, 552, 553, 556}
_TOO_LARGE = 552


def is_final(error: Exception) -> bool:
    """Only when no change of settings could help. When in doubt, the mail is kept."""
    code, text = reply_in(error)
    is_of_recipient = isinstance(error, smtplib.SMTPRecipientsRefused)
    if code < 500 or not (is_of_recipient or isinstance(error, smtplib.SMTPDataError)):
        return False
    if status := _STATUS.match(text):
        return bool(_OWN_FAULTS.fullmatch(status[1])) and "sender" not in _complaints(text)
    return code in (_RECIPIENT_CODES if is_of_recipient else {_TOO_LARGE}) and not _complaints(text)


def advice_on(error: Exception) -> str:
    code, text = reply_in(error)
    if code >= 500:
        return (
            f"The mail server refuses the site's mail ({code} {text}). Check the user, password "
            "and encryption in TILTYARD_EMAIL_URL, and that it may send as TILTYARD_EMAIL_FROM."
        )
    reason = f"{code} {text}" if code else text
    return f"The mail server is not taking mail ({reason}). If it lasts, check TILTYARD_EMAIL_URL."


def reply_in(error: Exception) -> tuple[int, str]:
    """The server's code and words. The code is 0 if it gave none."""
    reply: tuple[int, bytes | str] = (0, str(error) or type(error).__name__)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [reply] = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        reply = error.smtp_code, error.smtp_error
    code, text = reply
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return code, " ".join(words.replace("\0", "").split())[:300]


def _complaints(text: str) -> set[str]:
    return {found[1].lower() for found in _ABOUT_THE_SITE.finditer(text)}
