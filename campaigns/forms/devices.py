from campaigns import limits
from campaigns.forms.base import Line, MoveForm


class DeviceForm(MoveForm):
    """A browser's push subscription. The page's script fills it in."""

    name = Line("Name")
    endpoint = Line("Push address", limit=limits.ENDPOINT_CHARACTERS)
    p256dh = Line("Public key")
    auth = Line("Secret")
