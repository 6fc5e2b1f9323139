from email import message_from_bytes, policy

from campaigns.notices.mail import send_due_mail
from campaigns.replies.receiving import receive
from tests.mail.programs import part_of, reply


class Post:
    """The site's mail, both ways."""

    def __init__(self, outbox):
        self.outbox = outbox

    def to(self, user):
        while send_due_mail():
            pass
        address = getattr(user, "email", user)
        sent = (one.message().as_bytes() for one in self.outbox if one.to == [address])
        return [message_from_bytes(raw, policy=policy.default) for raw in sent]

    def last(self, user):
        return self.to(user)[-1]

    def text(self, user):
        return part_of(self.last(user))

    def answer(self, user, text, mail=None, **options):
        """Replies to their latest mail, or to that one. Returns the text of what comes back."""
        before = self.to(user)
        receive(reply(mail or before[-1], text, **options).as_bytes())
        return "".join(map(part_of, self.to(user)[len(before) :][:1]))
