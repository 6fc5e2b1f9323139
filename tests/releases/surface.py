"""What a script or a bookmark can rely on: addresses, their names and fields, and admin actions."""

import re
from unittest.mock import patch

from django.db import transaction
from django.forms import BaseForm
from django.test import RequestFactory
from django.urls import URLResolver, get_resolver, resolve

from campaigns.admin.site import gm_site
from campaigns.registry import game_apps
from tests.addresses import NOBODY, TABLE
from tests.pages import client_for, soup


def routes(patterns=None, prefix="", namespace=""):
    """Each route, and the name that `reverse` knows it by, if any."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, route, inner)
        else:
            yield route, namespace + entry.name if entry.name else ""


def example_of(route):
    """An address that the route takes, and the values in it."""
    values = {}

    def fill(found):
        choices = re.fullmatch(r"(\w+)(\|\w+)+", found["regex"] or "")
        name = found["group"] or found["name"]
        values[name] = choices[1] if choices else str(len(values) + 1)
        return values[name]

    blank = r"\(\?P<(?P<group>\w+)>(?P<regex>.*?)\)|<(\w+:)?(?P<name>\w+)>"
    return "/" + re.sub(blank, fill, route).removesuffix("$"), values


def sockets():
    return sorted(kind.name for app in game_apps for kind in app.topics)


def admin_actions(gm):
    request = RequestFactory().get("/gm/")
    request.user = gm
    return {
        model._meta.label_lower: sorted(admin.get_actions(request))
        for model, admin in gm_site._registry.items()
    }


def form_fields(cast, things):
    """By route. A row's id in a field's name is written as #."""
    found, clients = {}, [client_for(cast.gm), client_for(cast.odo)]
    for address, (gets, posts, *_) in TABLE.items():
        if posts != NOBODY and not address.startswith(("/accounts/", "/gm/", "/admin/")):
            path = address.format(**things)
            names = _fields_at(path, clients[gets[4] != 200 and gets[3] == 200])
            route = resolve(path.partition("?")[0]).route
            found.setdefault(route, set()).update(re.sub(r"\d+", "#", name) for name in names)
    return {route: sorted(names) for route, names in found.items() if names}


def _fields_at(path, client):
    """Those that its forms declare, and those that only its page writes."""
    spy = patch.object(BaseForm, "__init__", autospec=True, side_effect=BaseForm.__init__)
    with spy as made, transaction.atomic():
        if (page := client.get(path)).status_code != 200:
            page = client.post(path)
        transaction.set_rollback(True)
    declared = {
        call.args[0].add_prefix(name)
        for call in made.call_args_list
        for name in call.args[0].fields
    }
    written = soup(page.content).select(f'main form:is([action="{path}"], :not([action])) [name]')
    return (declared | {control["name"] for control in written}) - {"csrfmiddlewaretoken"}


def surface(cast, things):
    return {
        "routes": sorted(set(routes())),
        "sockets": sockets(),
        "admin_actions": admin_actions(cast.gm),
        "form_fields": form_fields(cast, things),
    }
