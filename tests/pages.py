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
