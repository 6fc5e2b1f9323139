"""An import from start to end. Its campaign is shown to its GM only by the last transaction."""

import logging
import secrets
import threading
import time
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from http import HTTPStatus
from itertools import count
from typing import IO

from django.db import connection, transaction
from django.utils import timezone

from campaigns import limits
from campaigns.access import Viewer
from campaigns.importing import company
from campaigns.importing.document import Document
from campaigns.importing.files import Package, opened, unreadable
from campaigns.importing.hooks import Arrival, Importing
from campaigns.importing.tables import Table
from campaigns.importing.writing import write_rows
from campaigns.models import Campaign, Import, Membership, Receipt, Role, User
from campaigns.refusal import Refusal
from campaigns.registry import archive_of, game_apps
from campaigns.services import removal
from campaigns.services.campaigns import save_under_a_free_slug
from campaigns.services.locking import account_locked, once

logger = logging.getLogger(__name__)

# A smaller archive is imported before its request is answered.
AT_ONCE_BYTES = 300_000
GIVEN_UP_AFTER = timedelta(seconds=90)
_STOPPED = "The site stopped before it had finished. Nothing was imported: send the archive again."
# SQLite keeps no queue, so a waiting writer needs a gap in which to try again.
_REST_SECONDS = 0.03
# It bounds the memory that imports take.
_in_the_background = threading.Lock()


def import_archive(
    user: User, *, actor: User, file: IO[bytes], key: str = "", waits: bool = False
) -> Import:
    """A large one goes on in a thread, unless the caller `waits`."""
    with ExitStack() as held:
        package = held.enter_context(opened(file))
        document = _document_in(package)
        is_later = (package.size > AT_ONCE_BYTES or package.is_crowded) and not waits
        job = Import(user=actor)

        def make() -> Import:
            if is_later:
                if not _in_the_background.acquire(blocking=False):
                    sentence = "The site is importing another campaign. Try again in a few minutes."
                    raise Refusal(sentence, HTTPStatus.SERVICE_UNAVAILABLE, "busy")
                held.callback(_in_the_background.release)
            job.save()
            return job

        with account_locked(actor):
            # An import that failed has made nothing, so its form can be sent again.
            failed = Import.objects.filter(user=actor).exclude(failure="")
            Receipt.objects.filter(user=actor, key=key, made_id__in=failed.values("pk")).delete()
            first = once(Import, make, actor=actor, key=key, sent=("import", package.size))
        if first is not job:
            return first
        if is_later:
            work = job, document, held.pop_all()
            threading.Thread(target=_run_apart, args=work, name="import", daemon=True).start()
        else:
            _Run(job, document).to_the_end()
        return job


def _hooks() -> list[Importing]:
    return [company.IMPORTING, *(app.importing for app in game_apps)]


def _document_in(package: Package) -> Document:
    exported = archive_of(Viewer(Campaign(pk=0), None, Role.GM))
    shapes = {name: one for hooks in _hooks() for name, one in hooks.shapes.items()}
    tables = [
        Table(name, *layout, shapes.get(name, {})) for name, layout in exported.layouts.items()
    ]
    return Document(package, tables, exported.notes)


def _run_apart(job: Import, document: Document, held: ExitStack) -> None:
    with held, suppress(Refusal), closing(connection):
        _Run(job, document).to_the_end()


class _Run:
    def __init__(self, job: Import, document: Document) -> None:
        self.job, self.document = job, document
        self.alive = Import.objects.filter(pk=job.pk).exclude(alive_at=None)
        self.done, self.total = 0, 1
        self.told_at = time.monotonic()

    def to_the_end(self) -> None:
        try:
            self._run()
        except Refusal as refusal:
            _fail(self.job.pk, str(refusal))
            raise
        except Exception:
            logger.exception("An import failed")
            failure = unreadable("The site could not take this archive in, and has logged why.")
            _fail(self.job.pk, str(failure))
            raise failure from None

    def _run(self) -> None:
        document, job = self.document, self.job
        # Writing a row takes about nine times as long as checking it, and the rest two.
        self.total = 12 * document.count() + 1
        document.check(lambda: self._step(1))
        for hooks in _hooks():
            hooks.verify(document)
            self._step(0)
        with transaction.atomic():
            about = {name: one for name, one in document.about.items() if name not in company.HUNG}
            job.campaign = Campaign.objects.create(slug=f"import-{secrets.token_hex(8)}", **about)
            self._tell(campaign=job.campaign)
        arrival = Arrival(job.campaign, document, rest=self._rest)
        amend = {name: one for hooks in _hooks() for name, one in hooks.amend.items()}
        company.write_pictures(arrival)
        write_rows(arrival, amend, company.APART, lambda: self._step(9))
        for hooks in _hooks():
            hooks.finish(arrival)
        company.find_appearances(arrival)
        assert job.user
        with account_locked(job.user):
            job.campaign.name = _name_apart(job.campaign.name, job.user)
            job.notes, job.alive_at, job.campaign.imported_at = arrival.notes, None, timezone.now()
            self._tell(notes=job.notes, alive_at=None, per_cent=100)
            save_under_a_free_slug(job.campaign)
            Membership.objects.create(campaign=job.campaign, user=job.user, role=Role.GM)

    def _step(self, work: int) -> None:
        self.done += work
        if time.monotonic() - self.told_at > 1:
            self._tell()

    def _rest(self) -> None:
        if connection.vendor == "sqlite" and self.document.package.size > AT_ONCE_BYTES:
            time.sleep(_REST_SECONDS)
        self._step(0)

    def _tell(self, **more: object) -> None:
        self.told_at = time.monotonic()
        signs = {"alive_at": timezone.now(), "per_cent": 99 * self.done // self.total}
        if not self.alive.update(**signs | more):
            raise Refusal(_STOPPED, code="stopped")


def _name_apart(name: str, user: User) -> str:
    """Menus list campaigns by name alone, so a copy must not pass for its original."""
    taken = set(Campaign.objects.filter(memberships__user=user).values_list("name", flat=True))
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: limits.NAME_CHARACTERS - len(ending)] + ending for ending in endings)
    return next(one for one in names if one not in taken)


def _fail(pk: int, sentence: str) -> None:
    with transaction.atomic():
        for job in Import.objects.select_for_update().filter(pk=pk).exclude(alive_at=None):
            if job.campaign:
                removal.hide(job.campaign)
            job.alive_at, job.failure = None, sentence
            job.save()
    removal.remove_deleted()


def give_up_on_the_dead() -> None:
    """For an import whose process has gone. The clock calls it."""
    dead = Import.objects.filter(alive_at__lt=timezone.now() - GIVEN_UP_AFTER)
    for pk in dead.values_list("pk", flat=True):
        _fail(pk, _STOPPED)
