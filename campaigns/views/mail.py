from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import limits, queries
from campaigns.moves import ACCOUNT, Move
from campaigns.services import replying


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {"takes_replies": bool(settings.REPLY_ADDRESS), "days": limits.REPLY_DAYS}
    return render(request, "campaigns/mail/rules.html", context)


end_reply_codes = Move(
    ACCOUNT / "profile/mail/end-codes",
    for_tokens=False,
    offered=lambda at: queries.can_reply(at.user),
    service=replying.end_reply_tokens,
    heading="End your reply codes?",
    lead="Whoever has a copy of a mail that was sent to you could play as you. After this, none "
    "that you have had so far can be answered, even by you. Later ones can.",
    button="End them all",
    notice="No earlier mail can be answered now.",
    back="profile",
)

resume_mail = Move(
    ACCOUNT / "profile/mail/resume",
    for_tokens=False,
    offered=lambda at: at.user.mail_paused,
    service=replying.resume_mail,
    heading="Start your mail again?",
    lead="It is paused again if it goes on bouncing.",
    button="Start it again",
    notice="Your mail is on again.",
    back="profile",
)
