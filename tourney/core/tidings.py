"""Word between processes that a tournament has changed. It only hurries the screens.

The database says what changed, and every room asks it at each heartbeat. So while the channel layer
is down nothing is lost: actions succeed, and other servers' screens are a heartbeat behind.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

PATIENCE_SECONDS = 0.5
RETRY_SECONDS = 1
RENEW_SECONDS = 20

logger = logging.getLogger(__name__)

_in_this_process: dict[int, Callable[[], object]] = {}
_under_way: set[asyncio.Task[bool]] = set()


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer
    return layer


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
        await _layer().group_send(_group(tournament), {"type": "changed"})
    except Exception as error:
        logger.warning("The other servers could not be told of a change: %r", error)
        return False
    return True


async def listen(tournament: int, news: asyncio.Event) -> None:
    """Set `news` at every announcement, through any outage, until cancelled."""
    group, channel = _group(tournament), f"room.{secrets.token_hex(16)}"
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, news.set)
    _in_this_process[tournament] = wake
    try:
        while True:
            with suppress(Exception):
                await _follow(group, channel, news)
            await asyncio.sleep(RETRY_SECONDS)
    finally:
        if _in_this_process.get(tournament) is wake:
            del _in_this_process[tournament]
        with suppress(Exception):
            await _layer().group_discard(group, channel)


async def _follow(group: str, channel: str, news: asyncio.Event) -> None:
    """Until the layer fails."""
    await _layer().group_add(group, channel)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_renew(group, channel))
        while True:
            # The first time round, for whatever was announced before we joined.
            news.set()
            await _layer().receive(channel)


async def _renew(group: str, channel: str) -> None:
    """A layer forgets its groups in time."""
    while True:
        await asyncio.sleep(RENEW_SECONDS)
        await _layer().group_add(group, channel)
