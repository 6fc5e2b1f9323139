"""Which subscriptions the site will send to. Anyone can post one, so the list is closed."""

import re
from base64 import urlsafe_b64decode
from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from campaigns import limits
from campaigns.refusal import Refusal

# A slash must follow the host at once, so that no parser can find another host in the address.
_PATH = r"/[\w.~:/?=&%+-]+"


def service_of(endpoint: str) -> str:
    if len(endpoint) > limits.ENDPOINT_CHARACTERS:
        sentence = f"A push address can have at most {limits.ENDPOINT_CHARACTERS:,} characters."
        raise Refusal(sentence, code="too-long")
    for name, origin in settings.PUSH_SERVICES.items():
        if re.fullmatch(f"(?:{origin}){_PATH}", endpoint, re.ASCII):
            return str(name)
    raise Refusal(
        "This site sends notifications only through the push services of Chrome, Firefox, Safari "
        "and Edge, and this browser named another.",
        code="unknown-push-service",
    )


def check_keys(p256dh: str, auth: str) -> None:
    """RFC 8291: a point on P-256 and 16 bytes, each in URL-safe base64."""
    if re.fullmatch(r"[\w-]{87}=? [\w-]{22}={0,2}", f"{p256dh} {auth}", re.ASCII):
        with suppress(ValueError):
            point = urlsafe_b64decode(p256dh.rstrip("=") + "=")
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
            return
    raise Refusal("Those are not the keys of a push subscription.", code="bad-push-keys")
