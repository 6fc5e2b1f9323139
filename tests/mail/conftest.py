from datetime import timedelta

import pytest

from campaigns.models import User
from campaigns.replies.receiving import receive
from tests.factories import confirm_addresses
from tests.mail.post import Post


@pytest.fixture
def post(db, settings, mailoutbox):
    settings.REPLY_ADDRESS = "play@example.org"
    settings.DEFAULT_FROM_EMAIL = "Tiltyard <play@example.org>"
    settings.SITE_URL = "https://games.example.org"
    settings.MAIL_DELAY = timedelta(0)
    return Post(mailoutbox)


@pytest.fixture
def cast(cast):
    """Odo and the GM take every post. Aude has the usual choice, and the rest take no mail."""
    confirm_addresses(cast.odo, cast.gm, cast.aude)
    User.objects.update(mail="none")
    for user, mail in [(cast.odo, "each"), (cast.gm, "each"), (cast.aude, "needed")]:
        user.mail = mail
        user.save()
    return cast


@pytest.fixture(name="receive")
def receive_fixture(post):
    return lambda message: receive(message if isinstance(message, bytes) else message.as_bytes())
