"""Invitations by mail. They go to strangers, so they are few, and hold no words but two names."""

import re
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns import limits
from campaigns.models import Campaign, Invitation, InvitationMail, Role, SiteSettings, User
from campaigns.notices.mail import post_letter
from campaigns.notices.outbox import full_address
from campaigns.notices.smtp import subject_line
from campaigns.queries import accounts_at, has_confirmed_address
from campaigns.refusal import Refusal, conflict, enforce, forbidden
from campaigns.services import members
from campaigns.services.accounts import check_display_name, choose_mail
from campaigns.services.locking import account_locked, locked, once
from campaigns.text import clean_line, clean_text

LIFE = timedelta(days=14)
# What a mail program would make a link of.
_LINKING = re.compile(r"([.:@。．])(?=\S)")


def invite_by_mail(
    campaign: Campaign, *, actor: User, addresses: str, role: str, key: str = ""
) -> None:
    """All are sent, or none."""
    with account_locked(actor), locked(campaign.pk, actor) as viewer:

        def make() -> Invitation:
            viewer.require_gm()
            if not has_confirmed_address(actor):
                raise forbidden(
                    "Confirm your own address first, on your profile.", code="unconfirmed-address"
                )
            sent = [_invite(viewer.campaign, actor, one, role) for one in _listed(addresses)]
            return sent[0]

        once(Invitation, make, actor=actor, key=key, sent=("mail", campaign.pk, addresses, role))


def _listed(typed: str) -> list[str]:
    """A mail program's "Name <address>" will do."""
    text = clean_text(typed, "The list of addresses", limits.POST_CHARACTERS)
    pieces = [piece.strip() for piece in re.split(r"[,;\n]", re.sub('"[^"\n]*"', "", text))]
    found = [one for piece in pieces for one in re.findall("<([^<>]*)>", piece) or piece.split()]
    for address in found or [text]:
        try:
            validate_email(address if address.isascii() and len(address) <= 254 else "")
        except ValidationError:
            raise Refusal(
                f"“{address[:80]}” is not an email address.", code="not-an-address"
            ) from None
    return list(dict.fromkeys(address.lower() for address in found))


def _invite(campaign: Campaign, actor: User, address: str, role: str) -> Invitation:
    _count(actor, address)
    expiry = timezone.now() + LIFE
    invitation = members.create_invitation(campaign, actor=actor, role=role, expires_at=expiry)
    invitation.by_mail, invitation.address = True, address
    invitation.save()
    gm, name = (_LINKING.sub(r"\1 ", one) for one in (actor.name, campaign.name))
    context = {
        "gm": gm,
        "campaign": name,
        "role": Role(role).word,
        "link": full_address(invitation.path),
        "days": LIFE.days,
    }
    body = render_to_string("campaigns/mail/invitation.txt", context)
    post_letter(address, subject_line(f"{gm} invites you to {name}"), body)
    return invitation


def _count(actor: User, address: str) -> None:
    now, sent = timezone.now(), InvitationMail.objects
    digest = salted_hmac("invited", re.sub(r"\+.*@", "@", address), algorithm="sha256").hexdigest()
    today = sent.filter(sent_at__gt=now - timedelta(days=1))
    theirs = sent.filter(sent_at__gt=now - timedelta(weeks=1), address_digest=digest)
    for rows, most, sentence in [
        (
            today.filter(sender=actor),
            limits.INVITATIONS_A_DAY,
            "You can mail {} invitations a day.",
        ),
        (today, limits.INVITATIONS_A_DAY_IN_ALL, "This site mails {} invitations a day."),
        (theirs, limits.INVITATIONS_A_WEEK_TO_ONE, "{1} can be mailed {0} invitations a week."),
    ]:
        if rows.count() >= most:
            advice = " None was sent. You can still make a link, and pass it on yourself."
            raise Refusal(sentence.format(most, address) + advice, 429, "too-many-invitations")
    sent.create(sender=actor, address_digest=digest)


def bar_to_new_account(invitation: Invitation) -> Refusal | None:
    if not invitation.by_mail or accounts_at(invitation.address).exists():
        return conflict("This address has an account already. Sign in to accept.", code="sign-in")
    if SiteSettings.current().sign_up == SiteSettings.SignUp.CLOSED:
        return forbidden("This site takes no new accounts just now.", code="sign-up-closed")
    return None


def accept_as_newcomer(invitation: Invitation, *, display_name: str) -> User:
    """The link proves the address. The account has no password, and takes every post."""
    name = clean_line(display_name, "Your name")
    try:
        with transaction.atomic():
            members.check_invitation(invitation)
            enforce(bar_to_new_account(invitation))
            username = get_adapter().generate_unique_username([name, "player"])
            user = User.objects.create_user(username, invitation.address, display_name=name)
            check_display_name(name, user)
            EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
            members.accept_invitation(invitation, actor=user)
            choose_mail(actor=user, mail=User.Mail.EACH)
            return user
    except IntegrityError:
        raise conflict(
            "That account was made just now. If by you, sign in.", code="sign-in"
        ) from None
