"""A baseline `websockets` server with no database, which broadcasts whatever it is sent."""

import asyncio

from websockets.asyncio.server import broadcast, serve

LIFETIME_SECONDS = 1_800


async def main():
    watchers = set()

    async def handle(socket):
        if socket.request.path == "/watch":
            watchers.add(socket)
            await socket.send('{"content": "snapshot"}')
            await socket.wait_closed()
        else:
            async for frame in socket:
                broadcast(watchers, frame)

    async with serve(handle, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await asyncio.sleep(LIFETIME_SECONDS)


if __name__ == "__main__":
    asyncio.run(main())
