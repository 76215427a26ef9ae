import shutil
from time import perf_counter
from typing import Any

from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.waits.tools import Figures, fresh_server, mean_turn_ms, milliseconds, resident_kb
from tests.browser.conftest import QUIET
from tests.browser.pages import PHONE, say, see
from tests.live import RemotePerson

SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}


def startup() -> Figures:
    started = perf_counter()
    with fresh_server() as server:
        first = perf_counter() - started
        server.kill()
        return {"first_s": first, "later_s": milliseconds(server.start) / 1000, "mb": resident_kb(server) / 1024}


def chat_page() -> Figures:
    figures: Figures = {}
    with fresh_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for messages in (20, 2000):
            person = RemotePerson(server, "onboarding")
            mean_turn_ms(person, messages // 2)
            figures |= {f"{name}_{messages}": figure for name, figure in load_on_a_slow_phone(browser, person).items()}
    return figures


def load_on_a_slow_phone(browser: Browser, person: RemotePerson) -> Figures:
    phone: dict[str, Any] = PHONE
    page, path = browser.new_context(**phone, extra_http_headers=person.headers).new_page(), f"/c/{person.id}/"
    devtools, received = page.context.new_cdp_session(page), []
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_4G)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    devtools.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))

    def load() -> None:
        page.goto(person.server.url + path)
        expect(page.get_by_role("button", name="Send", exact=True)).to_be_enabled(timeout=30_000)

    def answer() -> None:
        say(page, "Asha")
        see(page, "last name")

    return {
        "server_ms": milliseconds(lambda: person.request("GET", path), times=15),
        "usable_ms": milliseconds(load),
        "kb": sum(received) / 1024,
        "reply_ms": milliseconds(answer),
    }
