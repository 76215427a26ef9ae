import gc
import os
import resource
import signal
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from chat.listeners import close_streams
from config.serving.protocol import BoundedProtocol
from config.serving.startup import starting
from config.serving.workers import start_workers
from core.staff import create_first_administrator


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        close_streams()  # or the server would wait for them; browsers reconnect by themselves
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Migrates the database, then serves pages, streams and jobs."

    def handle(self, *args: Any, **options: Any) -> None:
        with starting():
            listener = self.listen()
            self.announce()
        allow_many_streams()
        self.serve(listener)

    def serve(self, listener: socket.socket) -> None:
        server = Server(
            uvicorn.Config(
                "config.asgi:application",
                http=BoundedProtocol,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=bool(settings.TRUSTED_PROXIES),
                forwarded_allow_ips=settings.TRUSTED_PROXIES,
                timeout_graceful_shutdown=5,
            )
        )
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)  # uvicorn raises the signal again once it has stopped
        if settings.SERVE_JOBS:
            start_workers()
        server.config.load()
        gc.collect()
        gc.freeze()  # what start-up loaded stays for good, so collections need not walk it
        gc.set_threshold(10_000)  # at the usual 700, every turn would start one
        server.run([listener])
        # Python would wait for jobs in flight. They are rows, and the next start takes them up again.
        os._exit(0)

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in settings.HOST else socket.AF_INET
        try:
            return socket.create_server((settings.HOST, settings.PORT), family=family)
        except OSError as error:
            raise CommandError(f"Cannot listen: {error.strerror}. Set HOST or PORT to use another address.") from error

    def announce(self) -> None:
        self.stdout.write(f"\nVouchdesk is running at {self.style.SUCCESS(settings.PUBLIC_URL + '/')}")
        self.stdout.write(f"Staff sign in at {settings.PUBLIC_URL}{reverse('admin:index')}")
        if credentials := create_first_administrator():
            self.stdout.write("  username: {}\n  password: {}  (shown only this once)".format(*credentials))
        if settings.SANDBOX:
            self.stdout.write("The sandbox is on: payments and checks are simulated.")
        if settings.IS_HTTPS and not settings.TRUSTED_PROXIES:
            self.stdout.write("Set TRUSTED_PROXIES to your proxy's address, or all visitors will share one rate limit.")
        self.stdout.flush()


def allow_many_streams() -> None:
    """Each is an open file, and the usual soft limit is 1,024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
