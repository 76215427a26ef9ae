import time
from functools import partial

from benchmarks.waits.tools import Figures, fresh_server, mean_turn_ms, milliseconds
from tests.bgv.journey import CARDS
from tests.live import RemotePerson, Server
from tests.onboarding.founders import details_for
from tests.production.journeys import fetch, onboard, send_card, verify
from tests.standins.website import Website

FINDING_A_CARD_S = 5
FILLER = "<p>Our technicians visit each cold room every season to clean its panels and to test its batteries.</p>"


def upload(server: Server, card: str) -> RemotePerson:
    person = RemotePerson(server, "bgv")
    send_card(person, (CARDS / card).read_bytes()).raise_for_status()
    return person


def cards() -> Figures:
    with fresh_server() as server:

        def read(card: str) -> None:
            upload(server, card).waits_for("PAN_UPLOADED")

        RemotePerson(server, "bgv")
        time.sleep(FINDING_A_CARD_S)
        figures = {
            "first_card_ms": milliseconds(partial(read, "005.jpg")),
            "photo_ms": milliseconds(partial(read, "008.jpg"), times=3),
            "photo_12mp_ms": milliseconds(partial(read, "009.jpg"), times=3),
            "e_pan_ms": milliseconds(partial(read, "042.pdf"), times=3),
            "turn_ms_alone": mean_turn_ms(RemotePerson(server, "onboarding"), 1000),
        }
        queued = [upload(server, "009.jpg") for _ in range(20)]
        figures["turn_ms_beside"] = mean_turn_ms(RemotePerson(server, "onboarding"), 1000)
        assert any(each.looks().state == "PAN_UPLOAD_REQUESTED" for each in queued), "The reader finished first."
        return figures


def card_behind_a_backlog() -> Figures:
    """Twenty crowded PDFs of ten pages are waiting, from the same address."""
    with fresh_server() as server:
        for _ in range(20):
            upload(server, "../ten_pages.pdf")
        waits = [milliseconds(lambda: upload(server, "008.jpg").waits_for("PAN_UPLOADED")) for _ in range(5)]
        return {"quickest_ms": min(waits), "slowest_ms": max(waits)}


def site() -> Figures:
    """From the yes to the profile, with 200 ms for each request to the site."""
    with fresh_server() as server, Website() as website:
        website.delay = 0.2

        def research() -> None:
            RemotePerson(server, "onboarding", details_for(website)).says("yes").waits_for("REVIEWING")

        usual = milliseconds(research, times=3)
        for path, page in website.pages.items():
            website.pages[path] = page.replace("</main>", FILLER * 1000 + "</main>") if isinstance(page, str) else page
        return {"usual_ms": usual, "pages_of_100_kb_ms": milliseconds(research, times=3)}


def pdfs() -> Figures:
    with fresh_server() as server:
        founder, candidate = onboard(server), verify(server)
        downloads = {
            "profile_ms": (founder, f"/c/{founder.id}/profile.pdf"),
            "report_ms": (candidate, f"/c/{candidate.id}/report.pdf"),
            "receipt_ms": (candidate, candidate.link("Receipt")),
        }
        return {name: milliseconds(partial(fetch, *what), times=9) for name, what in downloads.items()}
