"""Publish-subscribe between processes, to announce that a tournament has changed.

Messages only make updates faster: each broadcaster also polls the database at every heartbeat.
If the channel layer is down, actions succeed and other servers' screens lag by one heartbeat.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

SEND_WAIT_SECONDS = 0.5
RETRY_SECONDS = 1
RENEW_SECONDS = 20

Message = dict[str, Any]

logger = logging.getLogger(__name__)

_local_listeners: dict[int, Callable[[], object]] = {}
_pending_sends: set[asyncio.Task[bool]] = set()


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found
    return found


def _group(tournament: int) -> str:
    return f"tournament.{tournament}"


def announce(tournament: int) -> None:
    is_sent = async_to_sync(_send_with_timeout)(tournament)
    if not is_sent and (wake := _local_listeners.get(tournament)):
        wake()


async def _send_with_timeout(tournament: int) -> bool:
    """Send an announcement, waiting only briefly. A slow one continues in the background."""
    sending = asyncio.create_task(_send(tournament))
    _pending_sends.add(sending)
    sending.add_done_callback(_pending_sends.discard)
    await asyncio.wait([sending], timeout=SEND_WAIT_SECONDS)
    return sending.done() and sending.result()


async def _send(tournament: int) -> bool:
    try:
        await layer().group_send(_group(tournament), {"type": "changed"})
    except Exception as error:
        logger.warning("The other servers could not be told of a change: %r", error)
        return False
    return True


async def listen(tournament: int, changed: asyncio.Event) -> None:
    """Set `changed` at every announcement, and whenever one may have been missed, until stopped."""

    async def handler(_: Message) -> None:
        changed.set()

    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    _local_listeners[tournament] = wake
    try:
        await follow(_group(tournament), handler)
    finally:
        if _local_listeners.get(tournament) is wake:
            del _local_listeners[tournament]


async def follow(group: str, handler: Callable[[Message], Awaitable[None]]) -> None:
    """Pass a group's messages to `handler`, reconnecting after outages. Each join passes `{}`."""
    channel = f"room.{secrets.token_hex(16)}"
    try:
        while True:
            with suppress(Exception):
                await layer().group_add(group, channel)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(_renew(group, channel))
                    await handler({})
                    while True:
                        await handler(await layer().receive(channel))
            await asyncio.sleep(RETRY_SECONDS)
    finally:
        with suppress(Exception):
            await layer().group_discard(group, channel)


async def _renew(group: str, channel: str) -> None:
    """Rejoin the group periodically, because the channel layer expires memberships."""
    while (task := asyncio.current_task()) and not task.cancelling():
        await asyncio.sleep(RENEW_SECONDS)
        await layer().group_add(group, channel)


def stop(task: asyncio.Task[None]) -> None:
    """Cancel a task until it ends: the Redis client can swallow a cancellation as it sends."""
    if task.cancel():
        task.get_loop().call_later(RETRY_SECONDS, stop, task)
