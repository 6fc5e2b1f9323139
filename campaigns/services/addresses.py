"""An account's email address. `User.email` is in force, and any other row of allauth's is pending.

A pending address gets its confirmation and nothing else: no mail, no reset and no sign-in.
"""

from allauth.account.models import EmailAddress

from campaigns.models import Letter, User
from campaigns.services.locking import account_locked
from campaigns.services.replying import follow_new_address


def ask_for_address(*, actor: User, email: str) -> EmailAddress:
    """It takes the place of any that was pending."""
    with account_locked(actor) as user:
        own = EmailAddress.objects.filter(user=user)
        own.exclude(email__in=[user.email, email]).delete()
        return own.get_or_create(user=user, email=email)[0]


def confirm_address(address: EmailAddress) -> bool:
    """Fails if it was cancelled just now, or another account has confirmed it."""
    with account_locked(address.user) as user:
        own = EmailAddress.objects.filter(user=user)
        if not (own.filter(pk=address.pk).exists() and address.can_set_verified()):
            return False
        if address.email != user.email:
            own.exclude(pk=address.pk).delete()
            Letter.objects.filter(address=user.email).delete()
            user.email = address.email
            user.save(update_fields=["email"])
            follow_new_address(user)
        address.verified = address.primary = True
        address.save()
        return True


def cancel_pending_address(*, actor: User) -> None:
    with account_locked(actor) as user:
        EmailAddress.objects.filter(user=user, verified=False).exclude(email=user.email).delete()
