import hashlib
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from matrix.models import Action
from matrix.rules.world import Element, Move
from matrix.services.renaming import rename_element
from tests.matrix.moves import act, deny, rewrite
from tests.pages import refused

MIGRATION = import_module("matrix.migrations.0003_hash_denials_as_prose_now_reads")
TEXT = "https://a.org/b[c](https://d.org)"
GIST_IN_THE_FIRST_RELEASE = b"httpsaorgbchttpsdorg"


def test_a_denied_text_whose_links_are_now_read_otherwise_stays_denied(cast, game):
    deny(act(game, cast.host, "She waits."), cast.aude)
    deny(rewrite(act(game, cast.odo, "He runs."), cast.aude, "He runs.", focus="Anselm"), cast.odo)
    deny(action := act(game, cast.host, TEXT), cast.aude)
    hashes = Action.objects.order_by("pk").values_list("denied_gist", flat=True)
    right = list(hashes.all())
    stale = hashlib.sha256(GIST_IN_THE_FIRST_RELEASE).hexdigest()
    Action.objects.filter(pk=action.pk).update(denied_gist=stale)
    assert stale not in right
    MIGRATION.renew(apps, SimpleNamespace(connection=connection))
    assert list(hashes.all()) == right
    with refused("This was denied as"):
        act(game, cast.aude, TEXT)


def test_it_hashes_renamed_elements_and_moves_as_the_service_does(cast, game):
    effects = {"introduces": (Element("Hob", "thing"),), "moves": (Move("Anselm", "The Mill"),)}
    denied = rewrite(act(game, cast.odo, "He runs."), cast.aude, "He runs.", **effects)
    deny(denied, cast.odo)
    rename_element(game, actor=cast.host, element="Anselm", name="אנסלם")
    row = Action.objects.filter(pk=denied.pk)
    right = row.get().denied_gist
    row.update(denied_gist="stale")
    MIGRATION.renew(apps, SimpleNamespace(connection=connection))
    assert row.get().denied_gist == right
