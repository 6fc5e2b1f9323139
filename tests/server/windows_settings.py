"""A server with Windows's limit on sockets, on any system."""

import selectors

from tests.site_settings import *  # noqa: F403

MOST_CONNECTIONS = 500


class WindowsSelector(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


selectors.DefaultSelector = WindowsSelector
