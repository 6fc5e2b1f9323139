"""Replies in the shapes that mail programs give them. Each takes our mail, and what was typed."""

import textwrap
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid, parseaddr
from html import escape

GMAIL = {
    "en": "On Tue, 14 Jan 2031 at 09:12, {name} <{address}> wrote:",
    "en, wrapped early": "On Tue, Jan 14, 2031 at 9:12\u202fAM {name} <\n{address}> wrote:",
    "en, wrapped late": "On Tue, 14 Jan 2031 at 09:12, {name} <{address}>\nwrote:",
    "fr": "Le mar. 14 janv. 2031 à 09:12, {name} <{address}> a\nécrit :",
    "de": "Am Di., 14. Jan. 2031 um 09:12 Uhr schrieb {name} <\n{address}>:",
    "es": "El mar, 14 ene 2031 a las 9:12, {name} (<{address}>)\nescribió:",
    "ru": "вт, 14 янв. 2031 г. в 09:12, {name} <{address}>:",
    "ja": "2031年1月14日(火) 9:12 {name} <{address}>:",
    "zh": "{name} <{address}> 于2031年1月14日周二 09:12写道：",
    "he": "\u202aבתאריך יום ג׳, 14 בינו׳ 2031 ב-9:12 מאת \u202a{name}\u202c\u200f <\u202a\n{address}\u202c\u200f>:\u202c",  # noqa: E501
}
# The labels of its header block, and the line that its phone app adds.
OUTLOOK = {
    "en": ("From:", "Sent:", "To:", "Subject:", "Get Outlook for iOS"),
    "de": ("Von:", "Gesendet:", "An:", "Betreff:", "Gesendet von Outlook für Android"),
    "fr": ("De\xa0:", "Envoyé\xa0:", "À\xa0:", "Objet\xa0:", "Envoyé à partir de Outlook pour iOS"),
    "ja": ("差出人:", "送信日時:", "宛先:", "件名:", "Outlook for iOS を取得"),
}
APPLE = {
    "en": ("On 14 Jan 2031, at 09:12, {name} <{address}> wrote:", "Sent from my iPhone"),
    "de": ("Am 14.01.2031 um 09:12 schrieb {name} <{address}>:", "Von meinem iPhone gesendet"),
    "fr": ("Le 14 janv. 2031 à 09:12, {name} <{address}> a écrit\xa0:", "Envoyé de mon iPad"),
    "ja": ("2031/01/14 9:12、{name} <{address}>のメール:", "iPhoneから送信"),
}
THUNDERBIRD = {
    "en": "On 14/01/2031 09:12, {name} wrote:",
    "de": "Am 14.01.31 um 09:12 schrieb {name}:",
    "fr": "Le 14/01/2031 à 09:12, {name} a écrit\xa0:",
    "pl": "W dniu 14.01.2031 o\xa009:12, {name} pisze:",
}


def part_of(mail, subtype="plain"):
    return mail.get_body([subtype]).get_content().replace("\r\n", "\n")


def _attribution(wording, mail):
    name, address = parseaddr(str(mail["From"]))
    return wording.format(name=name, address=address)


def _wrapped(text, width, ending=""):
    lines = (
        textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        for line in text.split("\n")
    )
    return "\n".join(f"{ending}\n".join(pieces) for pieces in lines)


def _quoted(text):
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _divs(text):
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n"))


def gmail(mail, text, language="en", below=False):
    """Its plain part is wrapped for good, and its signature comes after the quotation."""
    said = _attribution(GMAIL[language], mail)
    plain = [_wrapped(text, 76), f"{said}\n\n{_quoted(_wrapped(part_of(mail), 74))}"]
    html = [
        f'<div dir="ltr">{_divs(text)}</div>',
        '<div class="gmail_quote"><div dir="ltr" class="gmail_attr">'
        f"{escape(said.replace('<' + chr(10), '<'))}<br></div>"
        f'<blockquote class="gmail_quote">{part_of(mail, "html")}</blockquote></div>',
    ]
    signature = '<span class="gmail_signature_prefix">-- </span><br><div>Odo, reeve</div>'
    order = -1 if below else 1
    return (
        "\n\n".join([*plain[::order], "-- \nOdo, reeve\n"]),
        "<br>".join([*html[::order], signature]),
        {},
    )


def _header_block(mail, language):
    values = mail["From"], "14 January 2031 09:12", mail["To"], mail["Subject"]
    return list(zip(OUTLOOK[language], map(str, values), strict=False))


def outlook(mail, text, language="en", below=False):
    """On the web and on phones. Our mail follows a rule and a header block, and has no ">"."""
    block, advert = _header_block(mail, language), OUTLOOK[language][-1]
    headers = "\n".join(map(" ".join, block))
    plain = [
        f"{text}\n\n{advert}<https://aka.example/app>",
        f"{'_' * 32}\n{headers}\n\n{part_of(mail)}",
    ]
    bold = "<br>".join(f"<b>{label}</b> {escape(value)}" for label, value in block)
    html = [
        f'{_divs(text)}<div><br></div><div><a href="https://aka.example/app">{advert}</a></div>',
        f'<hr style="width:98%"><div id="divRplyFwdMsg">{bold}<div>&nbsp;</div></div>'
        f"<div>{part_of(mail, 'html')}</div>",
    ]
    order = -1 if below else 1
    return "\n".join(plain[::order]), "".join(html[::order]), {}


def outlook_on_windows(mail, text, language="en", below=False):
    """Word writes its HTML, with a paragraph for each line."""
    block = _header_block(mail, language)
    lines = (escape(line) or "<o:p>&nbsp;</o:p>" for line in text.split("\n"))
    bold = "<br>".join(f"<b>{label}</b> {escape(value)}" for label, value in block)
    html = [
        "".join(f"<p class=MsoNormal>{line}<o:p></o:p></p>\n" for line in lines),
        f'<div style="border-top:solid"><p class=MsoNormal>{bold}</p></div>{part_of(mail, "html")}',
    ]
    headers = "\n".join(map(" ".join, block))
    plain = [text, f"-----Original Message-----\n{headers}\n\n{part_of(mail)}"]
    style = "<head><style><!-- p.MsoNormal {margin:0cm} --></style></head>"
    order = -1 if below else 1
    return "\n\n".join(plain[::order]), style + "".join(html[::order]), {}


def apple_mail(mail, text, language="en", below=False):
    """It quotes its own attribution, and starts the quotation with a byte order mark."""
    said, advert = _attribution(APPLE[language][0], mail), APPLE[language][1]
    plain = [f"{text}\n\n{advert}", _quoted(f"{said}\n\n\ufeff{part_of(mail)}")]
    html = [
        f'{_divs(text)}<br id="lineBreakAtBeginningOfSignature"><div dir="ltr">{advert}</div>',
        f'<div dir="ltr"><br><blockquote type="cite">{escape(said)}<br><br></blockquote></div>'
        f'<blockquote type="cite"><div dir="ltr">\ufeff{part_of(mail, "html")}</div></blockquote>',
    ]
    order = -1 if below else 1
    return "\n\n".join(plain[::order]), "".join(html[::order]), {}


def thunderbird(mail, text, language="en", below=False):
    """Its attribution has no address, and its plain part is flowed."""
    said = _attribution(THUNDERBIRD[language], mail)
    stuffed = "\n".join(
        " " * line.startswith((">", "From ")) + line for line in _wrapped(text, 72, " ").split("\n")
    )
    plain = [stuffed, f"{said}\n{_quoted(_wrapped(part_of(mail), 70, ' '))}"]
    paragraphs = (escape(one).replace("\n", "<br>\n") for one in text.split("\n\n"))
    html = [
        "".join(f"<p>{_wrapped(one, 60)}</p>\n" for one in paragraphs),
        f'<div class="moz-cite-prefix">{_wrapped(said, 30)}<br>\n</div>'
        f'<blockquote type="cite">{part_of(mail, "html")}</blockquote>',
    ]
    signature = '<pre class="moz-signature" cols="72">-- \nOdo, reeve</pre>'
    order = -1 if below else 1
    return (
        "\n\n".join([*plain[::order], "-- \nOdo, reeve\n"]),
        "".join([*html[::order], signature]),
        {"format": "flowed"},
    )


def yahoo(mail, text):
    """Its plain part runs lines together, and has our style sheet in it, but no ">"."""
    said, advert = _attribution(GMAIL["en"], mail), "Yahoo Mail: Search, Organize, Conquer"
    run_on = text.replace("\n", "")
    return (
        f" {run_on}\n{advert}\n    {said}  \n \n #yiv1 p {{margin:6px}}\n{part_of(mail)}",
        f'{_divs(text)}<div><a href="https://yahoo.example/app">{advert}</a></div>'
        f'<div class="yahoo_quoted"><div>{escape(said)}</div>{part_of(mail, "html")}</div>',
        {},
    )


def samsung(mail, text):
    """Its plain part has none of the writer's line breaks."""
    headers = "\n".join(map(" ".join, _header_block(mail, "en")))
    own, rule = f"{text}\n\nSent from my Galaxy", "-------- Original message --------"
    return (
        "\n".join([own.replace("\n", ""), rule + headers.replace("\n", " "), part_of(mail)]),
        _divs(f"{own}\n\n{rule}\n{headers}\n") + part_of(mail, "html"),
        {},
    )


def proton(mail, text):
    """Its plain part is Markdown."""
    said, home = _attribution(GMAIL["en"], mail), "https://proton.example/mail"
    advert = f"Sent with [Proton Mail]({home}) secure email."
    return (
        f"{text}\n\n{advert}\n\n{said}\n\n{_quoted(part_of(mail))}",
        f'{_divs(text)}<div>Sent with <a href="{home}">Proton Mail</a> secure email.</div>'
        f"<div>{escape(said)}<blockquote>{part_of(mail, 'html')}</blockquote></div>",
        {},
    )


PROGRAMS = {
    gmail: GMAIL,
    outlook: OUTLOOK,
    outlook_on_windows: OUTLOOK,
    apple_mail: APPLE,
    thunderbird: THUNDERBIRD,
}


def envelope(mail, **headers):
    message = EmailMessage(SMTP)
    usual = {
        "From": mail["To"],
        "To": mail["Reply-To"],
        "Subject": f"Re: {mail['Subject']}",
        "Message-ID": make_msgid(domain="example.org"),
        "In-Reply-To": mail["Message-ID"],
    }
    given = {name.replace("_", "-"): value for name, value in headers.items()}
    for name, value in (usual | given).items():
        if value:
            message[name] = str(value).strip()
    return message


def reply(mail, text, program=gmail, parts=("plain", "html"), shape=(), **headers):
    message = envelope(mail, **headers)
    plain, html, params = program(mail, text, *shape)
    if "plain" in parts:
        message.set_content(plain, cte="quoted-printable", params=params)
    if "html" in parts:
        put = message.add_alternative if "plain" in parts else message.set_content
        put(html, subtype="html", cte="base64")
    return message
