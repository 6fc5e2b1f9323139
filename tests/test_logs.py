"""What a host reads in the log while the database or Redis is away."""

import logging

import psycopg_pool
import pytest
import redis
from django.db import OperationalError

from config.logs import Outages


def record_of(error):
    return logging.makeLogRecord(
        {"name": "relay", "msg": "Not sent to %s", "args": ("Redis",), "exc_info": (0, error, 0)}
    )


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (ConnectionRefusedError("refused\n\tby 127.0.0.1"), "refused by 127.0.0.1"),
        (TimeoutError(), "TimeoutError"),
        (OperationalError("locked"), "locked"),
        (psycopg_pool.PoolTimeout("none free"), "none free"),
        (redis.ConnectionError("closed"), "closed"),
    ],
)
def test_an_outage_is_one_line_with_its_reason_and_is_not_repeated(error, reason):
    outages, record = Outages(), record_of(error)

    assert outages.filter(record)
    assert logging.Formatter().format(record) == f"Not sent to Redis: {reason}"
    assert not outages.filter(record_of(error))


@pytest.mark.parametrize("kind", [KeyError, type("OperationalError", (Exception,), {})])
def test_any_other_error_keeps_its_traceback_every_time(kind):
    outages, records = Outages(), [record_of(kind("seat")) for _ in range(2)]

    assert all(outages.filter(record) and record.exc_info for record in records)
