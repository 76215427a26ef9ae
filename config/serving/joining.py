"""uvicorn writes a response's head and body apart, which makes two packets and wakes the client twice."""

import asyncio


class JoiningTransport(asyncio.Transport):
    """For one response. Its first write waits for its second, or for the event loop's next round if that is sooner."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self.transport, self.loop = transport, loop
        self.head: bytes | None = None  # empty once it has been sent

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if self.head is None:
            self.head = bytes(data)
            self.loop.call_soon(self.flush)
        else:
            self.transport.write(self.head + data)
            self.head = b""

    def flush(self) -> None:
        if self.head and not self.is_closing():
            self.write(b"")

    def is_closing(self) -> bool:
        return self.transport.is_closing()

    def close(self) -> None:
        self.flush()
        self.transport.close()
