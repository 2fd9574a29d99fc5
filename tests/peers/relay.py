"""A link that can be slow, cut or frozen, for ssh's ProxyCommand. It connects only to loopback.

A folder controls every connection through it. While a file `cut` is there, connections end. While
`freeze` is there, no byte passes, and neither end is told that the other has left. `shape` holds
the round trip in seconds and the bits per second. Each connection counts its bytes in a file.
"""

import asyncio
import os
import struct
import sys
import time
from pathlib import Path

BUFFER_SECONDS = 2  # how much a slow link queues, as a home router does


class Relay:
    """The test's side: it writes the folder that the ProxyCommands read."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def shape(self, round_trip, bits_per_second):
        """Applies to connections that are made from now on."""
        (self.folder / "shape").write_text(f"{round_trip} {bits_per_second}")

    def cut(self):
        """Ends every connection, and refuses new ones until thaw()."""
        (self.folder / "cut").touch()

    def freeze(self):
        (self.folder / "freeze").touch()

    def thaw(self):
        for name in ("cut", "freeze"):
            (self.folder / name).unlink(missing_ok=True)

    def reset(self):
        self.thaw()
        (self.folder / "shape").unlink(missing_ok=True)

    def counts(self):
        """The bytes that have gone to the server, and those that have come back."""
        files = [file.read_bytes().ljust(16, b"\0") for file in self.folder.glob("bytes-*")]
        pairs = [struct.unpack("<QQ", content) for content in files]
        return sum(up for up, _ in pairs), sum(down for _, down in pairs)

    def connections(self):
        return len(list(self.folder.glob("bytes-*")))


class Link:
    def __init__(self, folder):
        self.folder = folder
        shape = folder / "shape"
        round_trip, bits = map(float, shape.read_text().split()) if shape.exists() else (0, 0)
        self.delay = round_trip / 2
        self.rate = bits / 8
        self.counter = os.open(folder / f"bytes-{os.getpid()}", os.O_WRONLY | os.O_CREAT)

    async def passable(self):
        while (self.folder / "freeze").exists():
            await asyncio.sleep(0.02)

    async def carry(self, source, target, slot):
        queue = asyncio.Queue(maxsize=4096)

        async def take():
            free_at = 0
            while True:
                try:
                    block = await source.read(4096 if self.rate else 1 << 18)
                except OSError:
                    block = b""
                now = time.monotonic()
                free_at = max(free_at, now) + (len(block) / self.rate if self.rate else 0)
                await queue.put((free_at + self.delay, block))
                if not block:
                    return
                if free_at - now > BUFFER_SECONDS:
                    await asyncio.sleep(free_at - now - BUFFER_SECONDS)

        taking = asyncio.create_task(take())
        count = 0
        while True:
            due, block = await queue.get()
            if due > time.monotonic():
                await asyncio.sleep(due - time.monotonic())
            await self.passable()
            if not block:
                return await taking
            target.write(block)
            await target.drain()
            count += len(block)
            os.pwrite(self.counter, struct.pack("<Q", count), 8 * slot)

    async def until_cut(self):
        while self.folder.exists() and not (self.folder / "cut").exists():
            await asyncio.sleep(0.02)

    async def connect(self, port):
        await asyncio.sleep(2 * self.delay)  # TCP's own handshake
        await self.passable()
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        loop = asyncio.get_running_loop()
        from_client = asyncio.StreamReader(limit=1 << 18)
        await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(from_client), sys.stdin)
        pipe, protocol = await loop.connect_write_pipe(asyncio.streams.FlowControlMixin, sys.stdout)
        to_client = asyncio.StreamWriter(pipe, protocol, None, loop)
        await first_of(self.carry(from_client, to_server, 0), self.carry(from_server, to_client, 1))


async def first_of(*work):
    await asyncio.wait(map(asyncio.create_task, work), return_when=asyncio.FIRST_COMPLETED)


async def main(folder, port):
    link = Link(folder)
    await first_of(link.connect(port), link.until_cut())
    os._exit(0)


if __name__ == "__main__":
    # A real network outlives the ssh that used it, so killing ssh's group must not end the relay.
    os.setpgid(0, 0)
    if not Path(sys.argv[1], "cut").exists():
        asyncio.run(main(Path(sys.argv[1]), int(sys.argv[2])))
