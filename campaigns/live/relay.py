"""What one server process tells the others, over the channel layer. All of it may be lost."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

GROUP = "tiltyard.hubs"
PATIENCE_SECONDS = 2
# The in-memory layer forgets a group's member after a day.
RENEW_SECONDS = 60 * 60


class Relay:
    def __init__(self, hear: Callable[[dict[str, Any]], None]) -> None:
        self._name = secrets.token_hex(8)
        self._layer = get_channel_layer()
        self._hear = hear
        self._tasks = {asyncio.create_task(self._listen())}

    def tell(self, **news: Any) -> None:
        task = asyncio.create_task(self._send({"type": "hub.news", "sender": self._name, **news}))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _send(self, message: dict[str, Any]) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._layer.group_send(GROUP, message)
        except Exception:
            logger.warning("Other processes will find this move by themselves", exc_info=True)

    async def _listen(self) -> None:
        while True:
            try:
                await self._receive_all(await self._layer.new_channel())
            except Exception:
                logger.warning("Live pages are slower until Redis is back", exc_info=True)
                await asyncio.sleep(PATIENCE_SECONDS)

    async def _receive_all(self, channel: str) -> None:
        renewed_at = -float("inf")
        while True:
            if (now := asyncio.get_running_loop().time()) > renewed_at + RENEW_SECONDS:
                await self._layer.group_add(GROUP, channel)
                renewed_at = now
            message = await self._layer.receive(channel)
            if message["sender"] != self._name:
                self._hear(message)
