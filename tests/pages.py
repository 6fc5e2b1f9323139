"""Reading the site through Django's test client."""

from copy import deepcopy

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client

from campaigns.refusal import Refusal


def client_for(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def soup(source):
    return BeautifulSoup(getattr(source, "text", source), "lxml")


def words(source, selector="main"):
    """The text of every match, as a reader sees it."""
    return " ".join(" ".join(found.get_text() for found in soup(source).select(selector)).split())


def typed(response, name="text"):
    """What a field of a page's form holds."""
    field = soup(response).select_one(f"main [name={name}]")
    return field.get_text().removeprefix("\n") if field.name == "textarea" else field.get("value")


def refused(pattern):
    return pytest.raises(Refusal, match=pattern)


def queries_of(call):
    """The SQL of every query that a call makes."""
    made = []

    def record(execute, sql, params, many, context):
        made.append(sql)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(record):
        call()
    return made


def client_with(cookies):
    client = Client()
    client.cookies = deepcopy(cookies)
    return client


def as_opened(page, form="main form[hx-post]"):
    """What a browser would send from a form that nobody has touched."""
    values = {}
    for field in soup(page).select_one(form).select(":is(input, select, textarea)[name]"):
        if field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        elif field.name == "textarea":
            value = field.get_text().removeprefix("\n").replace("\n", "\r\n")
        elif field.get("type") in ("checkbox", "radio") and not field.has_attr("checked"):
            continue
        else:
            value = field.get("value", "on" if field.get("type") == "checkbox" else "")
        values.setdefault(field["name"], []).append(value)
    return values
