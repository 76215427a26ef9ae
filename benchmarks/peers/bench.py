"""Vouchdesk beside its peers: durable chat turns over HTTP on SQLite, with no model call. Linux only.

`benchmarks/peers/run` installs the peers and calls this. To choose among them, from the project's root:
    $PEERS_HOME/driver/bin/python bench.py vouchdesk langgraph langgraph-light adk [rasa]
Prints one JSON line a target. Targets take turns over three rounds, and each figure is the median.
"""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import clock_gettime, monotonic

import aiohttp
import psutil

HERE = Path(__file__).resolve().parent
HOME = Path(os.environ.get("PEERS_HOME", Path.home() / ".cache/vouchdesk-peers"))
ROUNDS, RUN_LIMIT_S = 3, 15
ANSWERS = {
    "first_name": "Ada",
    "last_name": "Lovelace",
    "email_id": "ada@example.com",
    "phone_number": "+44 20 7946 0000",
    "company_name": "Engines Ltd",
    "company_website": "engines.example",
    "city": "London",
    "country": "United Kingdom",
}
QUIET = {  # servers get no other environment, so none of them reports to anyone
    "PATH": "/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "NO_GCE_CHECK": "true",
    "OTEL_SDK_DISABLED": "true",
    "LANGSMITH_TRACING": "false",
    "RASA_TELEMETRY_ENABLED": "false",
    "RASA_PROJECT": str(HOME / "rasa-project"),
    "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),  # our language model and matcher
}


class Target:
    """One server on a fresh database. Subclasses give command, create, say and filled."""

    health = "/health"

    def __init__(self, http, folder):
        self.http, self.folder, self.db = http, folder, f"{folder}/db.sqlite3"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = str(probe.getsockname()[1])

    async def call(self, method, path, body=None, headers=None):
        url = f"http://127.0.0.1:{self.port}{path}"
        async with self.http.request(method, url, json=body, headers=headers, raise_for_status=True) as response:
            text = await response.text()
            return json.loads(text) if response.content_type == "application/json" else text

    async def start(self):
        env = {**QUIET, "HOME": self.folder, "DATA_DIR": self.folder, "PORT": self.port, "RATE_LIMIT_SCALE": "100000"}
        with Path(self.folder, "server.log").open("wb") as log:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, env=env, stdout=log, stderr=log)
        deadline = monotonic() + 120
        while monotonic() < deadline and self.process.poll() is None:
            with suppress(aiohttp.ClientError):
                return await self.call("GET", self.health)
            await asyncio.sleep(0.05)
        raise RuntimeError(Path(self.folder, "server.log").read_text())

    def processes(self):
        root = psutil.Process(self.process.pid)
        return [root, *root.children(recursive=True)]

    def cpu_ms(self):
        """Each process's CPU clock, which is finer than /proc's 10 ms ticks."""
        return 1000 * sum(clock_gettime((~p.pid << 3) | 2) for p in self.processes())

    def stop(self):
        if self.process.poll() is None:
            for process in self.processes():
                process.kill()
            self.process.wait()

    async def answer(self, chat, index):
        await self.say(chat, list(ANSWERS.values())[index])

    async def correct(self, chat, index):
        await self.say(chat, f"my city is {('Leeds', 'London')[index % 2]}")


class Vouchdesk(Target):
    health = "/healthz"

    def command(self):
        return [Path(".venv/bin/python").absolute(), Path("manage.py").absolute(), "serve"]

    async def create(self):
        made = await self.call("POST", "/api/conversations/", {"agent": "onboarding"})
        return {
            "url": f"/api/conversations/{made['id']}/",
            "asking": made["asking"],
            "headers": {"Authorization": f"Bearer {made['token']}"},
        }

    async def say(self, chat, text):
        body = {"client_id": uuid.uuid4().hex, "text": text}
        reply = await self.call("POST", chat["url"] + "messages/", body, chat["headers"])
        if reply["pending"] or reply["messages"][-1]["role"] != "assistant":
            raise RuntimeError(f"no reply in the response to {text!r}")
        chat["asking"] = reply["asking"]

    async def answer(self, chat, index):
        await self.say(chat, ANSWERS[chat["asking"]])

    async def filled(self, chat):
        details = (await self.call("GET", chat["url"], headers=chat["headers"]))["details"]
        return sum(bool(details.get(name)) for name in ANSWERS)


class LangGraph(Target):
    durability = "sync"  # a checkpoint before each step

    def command(self):
        return [HOME / "langgraph/bin/python", HERE / "langgraph_server.py", self.port, self.db, self.durability]

    async def create(self):
        await self.call("POST", f"/fill/{(chat := uuid.uuid4().hex)}")
        return chat

    async def say(self, chat, text):
        await self.call("POST", f"/fill/{chat}/turn", {"text": text})

    async def filled(self, chat):
        return len((await self.call("GET", f"/fill/{chat}"))["fields"])


class LangGraphLight(LangGraph):
    durability = "exit"  # one checkpoint a turn: its cheapest setting


class Adk(Target):
    def command(self):
        return [HOME / "adk/bin/python", HERE / "adk_server.py", self.port, f"sqlite:///{self.db}"]

    async def create(self):
        chat = uuid.uuid4().hex
        await self.call("POST", f"/apps/onboarding/users/{chat}/sessions", {"sessionId": chat})
        return chat

    async def say(self, chat, text):
        await self.call(
            "POST",
            "/run",
            {
                "appName": "onboarding",
                "userId": chat,
                "sessionId": chat,
                "newMessage": {"role": "user", "parts": [{"text": text}]},
            },
        )

    async def filled(self, chat):
        state = (await self.call("GET", f"/apps/onboarding/users/{chat}/sessions/{chat}"))["state"]
        return len(state.keys() - {"step"})


class Rasa(Target):
    health = "/status"

    def command(self):
        return [HOME / "rasa/bin/python", HERE / "rasa_server.py", self.port, self.db]

    async def create(self):
        await self.say(chat := uuid.uuid4().hex, "/start")
        return chat

    async def say(self, chat, text):
        await self.call("POST", "/webhooks/rest/webhook", {"sender": chat, "message": text})

    async def correct(self, chat, index):
        await self.say(chat, "/note" + json.dumps({"note": str(index)}))

    async def filled(self, chat):
        slots = (await self.call("GET", f"/conversations/{chat}/tracker"))["slots"]
        return sum(
            bool(value) for name, value in slots.items() if name not in ("requested_slot", "session_started_metadata")
        )


TARGETS = {"vouchdesk": Vouchdesk, "langgraph": LangGraph, "langgraph-light": LangGraphLight, "adk": Adk, "rasa": Rasa}


async def onboard(target, people, conversations):
    """Eight answers in each conversation, from `people` clients at once; then read every conversation back."""
    chats = [await target.create() for _ in range(conversations)]
    waiting, times = list(chats), []

    async def person():
        while waiting:
            chat = waiting.pop()
            for index in range(len(ANSWERS)):
                sent = monotonic()
                await target.answer(chat, index)
                times.append(1000 * (monotonic() - sent))

    cpu, began = target.cpu_ms(), monotonic()
    await asyncio.gather(*(person() for _ in range(people)))
    wall, cpu = monotonic() - began, target.cpu_ms() - cpu
    for chat in chats:
        if await target.filled(chat) != len(ANSWERS):
            raise RuntimeError("a conversation lost an answer")
    return {
        f"cpu_ms_{people}": cpu / len(times),
        f"turns_per_s_{people}": len(times) / wall,
        f"p99_ms_{people}": sorted(times)[int(0.99 * len(times))],
    }


async def growth(target):
    """CPU for a turn near message 200 (or where time ran out) over one near message 10."""
    chat, costs, deadline = await target.create(), [], monotonic() + RUN_LIMIT_S
    while len(costs) < 205 and monotonic() < deadline:
        cpu = target.cpu_ms()
        await target.correct(chat, len(costs))
        costs.append(target.cpu_ms() - cpu)
    return median(costs[-10:]) / median(costs[5:15])


async def measure(name, first_round):
    connector = aiohttp.TCPConnector(keepalive_timeout=2)  # below the servers' idle timeout
    timeout = aiohttp.ClientTimeout(total=RUN_LIMIT_S)
    async with aiohttp.ClientSession(connector=connector, timeout=timeout, cookie_jar=aiohttp.DummyCookieJar()) as http:
        with tempfile.TemporaryDirectory() as folder:
            target = TARGETS[name](http, folder)
            try:
                await target.start()
                await onboard(target, 2, 4)  # warm-up
                row = await onboard(target, 1, 32) | await onboard(target, 32, 64)
                row["rss_mb"] = sum(p.memory_info().rss for p in target.processes()) / 2**20
                if first_round or name == "vouchdesk":  # slow for the peers; ours is too noisy to take once
                    row["growth"] = await growth(target)
                return row
            finally:
                target.stop()


async def main(names):
    rows = {name: [] for name in names}
    for round_ in range(ROUNDS):
        for name in names:
            rows[name].append(await measure(name, round_ == 0))
    for name, runs in rows.items():
        print(json.dumps({"target": name} | {k: round(median(r[k] for r in runs if k in r), 2) for k in runs[0]}))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
