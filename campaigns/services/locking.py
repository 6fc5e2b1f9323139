import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import IntegrityError, models, transaction
from django.utils import timezone

from campaigns import limits
from campaigns.access import Viewer, role_in
from campaigns.compiled import Compiled, CompiledUpdate
from campaigns.live.hub import publish_on_commit, wake_on_commit
from campaigns.models import Campaign, Membership, Receipt, Topic, User, new_edition
from campaigns.refusal import Refusal, conflict, forbidden
from campaigns.text import tidy_text

Made = TypeVar("Made", bound=models.Model)


@Compiled
def _lock(campaign_id: int) -> models.QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign_id)


@CompiledUpdate
def _renew(campaign_id: int, edition: int) -> tuple[models.QuerySet[Campaign], dict[str, int]]:
    return Campaign.with_deleted.filter(pk=campaign_id), {"edition": edition}


@Compiled
def _receipt(user_id: int, key: str) -> models.QuerySet[Receipt]:
    return Receipt.objects.filter(user=user_id, key=key)


@contextmanager
def locked(
    campaign_id: int,
    actor: User | None,
    *,
    even_if_archived: bool = False,
    keeps_edition: bool = False,
    stirs: bool = True,
) -> Iterator[Viewer]:
    """One transaction under the campaign's lock, with the actor's role as it is now.

    A move takes no lock after it, so moves cannot deadlock. On SQLite the transaction
    itself is the lock. Timed work has no actor.

    It outdates all that was rendered of the campaign. `keeps_edition` is for a move that comes in
    crowds, and changes what everyone sees only in the topics that it bumps. One that no member
    could be needed for does not `stir` the mail and push loops.
    """
    with transaction.atomic():
        campaign = _lock.get_or_404(campaign_id)
        viewer = Viewer(campaign, actor, role_in(campaign, actor) if actor else None)
        if actor and not even_if_archived:
            viewer.require_unarchived()
        yield viewer
        if not keeps_edition:
            _renew(campaign_id, new_edition())
        if stirs and (campaign.stirred_at is None or not campaign.stirred_for_push):
            since = campaign.stirred_at or timezone.now()
            Campaign.objects.filter(pk=campaign_id).update(stirred_at=since, stirred_for_push=True)


@contextmanager
def account_locked(user: User) -> Iterator[User]:
    """For a move that changes an account, or gives it a campaign: neither may cross its deletion.

    It gives the account as it is now. Take it before any campaign's lock.
    """
    with transaction.atomic():
        account = User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
        if account is None:
            raise account_deleted()
        yield account


def account_deleted() -> Refusal:
    return forbidden("This account has been deleted.", "account-deleted")


def bump(topic: Topic) -> int:
    """Raises the version of a topic that was read under the lock, and tells its open pages."""
    topic.version += 1
    topic.save(update_fields=["version"])
    publish_on_commit(topic)
    return topic.version


@CompiledUpdate
def _bump_own(
    campaign_id: int, user_id: int
) -> tuple[models.QuerySet[Membership], dict[str, object]]:
    members = Membership.objects.filter(campaign=campaign_id, user=user_id)
    return members, {"own_version": models.F("own_version") + 1}


def bump_member(campaign_id: int, user_id: int | None) -> None:
    """Tells one member's open pages that something of their own has changed."""
    if user_id:
        _bump_own(campaign_id, user_id)
        wake_on_commit(campaign_id, user_id)


def once(
    model: type[Made], make: Callable[[], Made], *, actor: User, key: str, sent: tuple[object, ...]
) -> Made:
    """Calls `make`, unless this key already did: then it returns what was made that time.

    `sent` is the name of the move and all that was sent with it. Call this inside the lock.
    """
    if not key:
        return make()
    check_key(key)
    tidied = [tidy_text(part) if isinstance(part, str) else part for part in sent]
    digest = hashlib.sha256(ascii(tidied).encode()).hexdigest()
    receipt = _receipt.first(actor.pk, key)
    if receipt is None:
        made = make()
        try:
            Receipt.objects.create(user=actor, key=key, digest=digest, made_id=made.pk)
        except IntegrityError:
            # It was spent at the same moment in another campaign, under another lock.
            raise key_spent() from None
        return made
    first = model._base_manager.filter(pk=receipt.made_id).first()
    # A deleted campaign is as good as gone, though its row may be there a while yet.
    first = None if getattr(first, "deleted", False) else first
    if first is None or receipt.digest != digest:
        raise key_spent()
    return first


def check_key(key: str) -> None:
    if len(key) > limits.KEY_CHARACTERS:
        raise Refusal(
            f"The key can have at most {limits.KEY_CHARACTERS} characters.", code="too-long"
        )


def key_spent() -> Refusal:
    return conflict(
        "This form was already sent once, with different words, and that went through. "
        "If this is something new, send it again.",
        code="key-spent",
    )
