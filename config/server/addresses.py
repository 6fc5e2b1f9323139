"""The names and addresses that this machine answers to."""

import ipaddress

import ifaddr
from django.conf import settings

from campaigns.hosting.listening import listening


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def answer_to(host: str) -> None:
    _add(host, listening.hosts)


def allow_host(host: str) -> None:
    """For a program that wants the setting itself changed. The site uses `answer_to`."""
    _add(host, settings.ALLOWED_HOSTS)


def _add(host: str, hosts: list[str]) -> None:
    # A server on :: sees an IPv4 address in its IPv6 form, which is not the one that was typed.
    typed = url_host(host.removeprefix("::ffff:"))
    if typed not in hosts:
        hosts.append(typed)


def addresses_for_others(host: str) -> list[str]:
    """What a phone on the same network should dial, for a server that listens on every address."""
    if not ipaddress.ip_address(host).is_unspecified:
        return []
    found = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4)
    usable = [str(ip) for ip in found if not str(ip).startswith(("127.", "169.254."))]
    # Home routers nearly all hand out these, and virtual machines' bridges seldom do.
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
