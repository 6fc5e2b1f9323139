import secrets
from datetime import timedelta

from django.utils import timezone

from campaigns import limits
from campaigns.access import role_in
from campaigns.hosting.disk import bookkeeping
from campaigns.models import Campaign, Token, User
from campaigns.refusal import Refusal, conflict
from campaigns.services.locking import account_locked, once
from campaigns.text import clean_line

# So that a busy bot's reads are not all writes.
USE_NOTED_EVERY = timedelta(minutes=1)


def create_token(
    *, actor: User, name: str, scope: str, campaign: Campaign | None = None, key: str = ""
) -> Token:
    """Only the first answer has its `secret`."""

    def make() -> Token:
        token = Token(user=actor, name=clean_line(name, "The token's name"), scope=scope)
        if scope not in Token.Scope.values:
            raise Refusal("A token's scope is read or play.", code="unknown-scope")
        if campaign and role_in(campaign, actor) is None:
            raise Refusal("Choose a campaign that you are in.", code="not-a-member")
        if actor.tokens.count() >= limits.TOKENS:
            sentence = f"An account can have {limits.TOKENS} tokens. Revoke one first."
            raise conflict(sentence, "too-many-tokens")
        token.campaign, token.secret = campaign, f"tty_{secrets.token_hex(24)}"
        token.digest = Token.digest_of(token.secret)
        token.save()
        return token

    with account_locked(actor):
        sent = ("token", name, scope, campaign and campaign.pk)
        return once(Token, make, actor=actor, key=key, sent=sent)


def revoke_token(token: Token, *, actor: User) -> None:
    with account_locked(actor):
        actor.tokens.filter(pk=token.pk).delete()


def note_use(token: Token) -> None:
    now = timezone.now()
    if token.last_used_at is None or token.last_used_at + USE_NOTED_EVERY < now:
        with bookkeeping():
            Token.objects.filter(pk=token.pk).update(last_used_at=now)
