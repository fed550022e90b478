"""Word between processes that a tournament has changed. It only hurries the screens.

The database says what changed, and every room asks it at each heartbeat. So while the channel layer
is down nothing is lost: actions succeed, and other servers' screens are a heartbeat behind.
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

PATIENCE_SECONDS = 0.5
RETRY_SECONDS = 1
RENEW_SECONDS = 20

Message = dict[str, Any]

logger = logging.getLogger(__name__)

_in_this_process: dict[int, Callable[[], object]] = {}
_under_way: set[asyncio.Task[bool]] = set()


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found
    return found


def _group(tournament: int) -> str:
    return f"tournament.{tournament}"


def announce(tournament: int) -> None:
    is_sent = async_to_sync(_is_sent_promptly)(tournament)
    if not is_sent and (wake := _in_this_process.get(tournament)):
        wake()


async def _is_sent_promptly(tournament: int) -> bool:
    """A slow message goes on its way, but the action does not wait for it."""
    sending = asyncio.create_task(_send(tournament))
    _under_way.add(sending)
    sending.add_done_callback(_under_way.discard)
    await asyncio.wait([sending], timeout=PATIENCE_SECONDS)
    return sending.done() and sending.result()


async def _send(tournament: int) -> bool:
    try:
        await layer().group_send(_group(tournament), {"type": "changed"})
    except Exception as error:
        logger.warning("The other servers could not be told of a change: %r", error)
        return False
    return True


async def listen(tournament: int, news: asyncio.Event) -> None:
    """Set `news` at every announcement, and for any that may have been missed, until stopped."""

    async def hear(_: Message) -> None:
        news.set()

    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, news.set)
    _in_this_process[tournament] = wake
    try:
        await follow(_group(tournament), hear)
    finally:
        if _in_this_process.get(tournament) is wake:
            del _in_this_process[tournament]


async def follow(group: str, hear: Callable[[Message], Awaitable[None]]) -> None:
    """Hear a group through any outage, until stopped. Each joining is an empty message."""
    channel = f"room.{secrets.token_hex(16)}"
    try:
        while True:
            with suppress(Exception):
                await layer().group_add(group, channel)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(_renew(group, channel))
                    await hear({})
                    while True:
                        await hear(await layer().receive(channel))
            await asyncio.sleep(RETRY_SECONDS)
    finally:
        with suppress(Exception):
            await layer().group_discard(group, channel)


async def _renew(group: str, channel: str) -> None:
    """A layer forgets its groups in time."""
    while (task := asyncio.current_task()) and not task.cancelling():
        await asyncio.sleep(RENEW_SECONDS)
        await layer().group_add(group, channel)


def stop(task: asyncio.Task[None]) -> None:
    """Cancel a task until it ends: the Redis client can swallow a cancellation as it sends."""
    if task.cancel():
        task.get_loop().call_later(RETRY_SECONDS, stop, task)
