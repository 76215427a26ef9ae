"""What staff and founders add: topics, sources, evidence and brochures."""

import random
from functools import partial
from io import BytesIO

import numpy as np
from django.utils import timezone
from PIL import Image

from benchmarks.features.timings import Timings, browser
from bgv.evidence.recording import add_evidence
from bgv.models import Attachment, Evidence, Source
from bgv.reports.issuing import issue_report
from bgv.sources import approval
from bgv.steps import staff
from chat import taught
from chat.turns import open_turn
from console.demo.founders import approved
from console.demo.people import Person
from console.demo.verifications import interrupted, reported
from console.teaching.models import Topic
from console.teaching.topics import refresh_topics
from core.admin import page_of
from core.files import store_file
from tests.onboarding.brochures import BROCHURE, pdf_of, upload

WORDS = ["Kestrel", "Osprey", "Kaveri", "Vaigai", "Amber", "Copper", "Harbour", "Lotus", "Banyan", "Indus", "Deccan"]
TRADES = ["Logistics", "Systems", "Foods", "Textiles", "Motors", "Finance", "Pharma", "Steel"]
WORDINGS = ["do you check people for {}", "is {} one of your clients", "tell me about {}", "I work at {}, what now"]


def companies(count: int) -> list[str]:
    chance = random.Random(1)
    return [f"{' '.join(chance.sample(WORDS, 2))} {chance.choice(TRADES)} {number}" for number in range(count)]


def topics(timings: Timings, count: int) -> None:
    """Four examples each, so 500 reach the limit."""

    def topic(name: str) -> dict[str, str]:
        return {"title": name, "answer": "Yes.", "examples": "\n".join(each.format(name) for each in WORDINGS)}

    *names, last = companies(count)
    admin, page = browser(), "/admin/console/topic/"
    Topic.objects.bulk_create(Topic(key=f"staff-{n}", **topic(name)) for n, name in enumerate(names))
    with timings.of("load them, at a start"):
        refresh_topics()
    with timings.of("save one, and learn it"):
        assert admin.post(f"{page}add/", topic(last) | {"is_active": "on"}).status_code == 302
    timings.repeat("look for changes", refresh_topics)
    for step, text in {"a plain turn": "my city is Pune", "a loose turn": f"would {last} be a customer?"}.items():
        timings.repeat(step, partial(Person("Asha Rao", "onboarding").says, text), times=15)
    timings.pages(admin, {"the admin's list": page, "the admin's search": f"{page}?q=kaveri"})
    timings.repeat("try a message", partial(admin.post, f"{page}try/", {"text": f"who are {last}"}))
    taught.use_topics({})


def sources(timings: Timings, count: int) -> None:
    for name in companies(count):
        email = f"hr@{name.replace(' ', '').lower()}.example"
        Source.objects.create(kind="employer", name=f"{name} Pvt Ltd", email=email, simulated=False)
    candidate, admin, picker = interrupted("Pooja Iyer"), browser(), "/sources/?kind=employer&q="
    with open_turn(candidate.id, "staff:admin") as turn:
        staff.check_by_hand(turn, reason="The provider is down")
    check = candidate.waits().task.checks.get(kind="employment")
    with timings.of("write to a source"), open_turn(candidate.id, "staff:admin") as turn:
        approval.write_to_source(turn, check, email="hr@elsewhere.example", assurance="confirmed")
    approving = f"/admin/bgv/sourcerequest/{check.source_requests.latest('pk').pk}/approve_request/"
    pages = {"suggest, when most match": f"{picker}pvt", "suggest, when few match": f"{picker}kestrel+osprey+log"}
    pages |= {"the admin's list": "/admin/bgv/source/", "the admin's search": "/admin/bgv/source/?q=kaveri+foods"}
    timings.pages(admin, pages | {"approve an email": approving, "a check's page": page_of(check)})


def letter(seed: int) -> bytes:
    """As screening stores a photographed page. No two are alike, or the PDF would hold only one."""
    specks = np.random.default_rng(seed).random((250, 177)) < 0.04
    page = Image.fromarray(np.where(specks, 40, 245).astype(np.uint8)).resize((1414, 2000)).convert("RGB")
    page.save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()


def annexes(timings: Timings, count: int) -> None:
    """Each is a letter of one page."""
    candidate, admin = reported("Ishaan Verma"), browser()
    check = candidate.task.checks.get(kind="employment")
    found = {field: check.claim.get(field) for field, _label, _shown in check.type.claim_rows(check)}
    for number, name in enumerate(companies(count)):
        sender = {"name": name, "email": f"hr{number}@kestrel.example"}
        with open_turn(candidate.id, "staff:admin") as turn:
            evidence = add_evidence(
                turn, check, Evidence.Method.LETTER, found=found, given_by=sender, vouched_by="staff"
            )
        pages = [store_file(letter(number))]
        evidence.attachments.create(about=check, status=Attachment.Status.SCREENED, pages=pages)
    candidate.task.checks.update(checked_at=timezone.now())
    with timings.of("issue the report"), open_turn(candidate.id) as turn:
        issue_report(turn)
    assert len((candidate.task.reports.latest("version").full_content or {})["annexes"]) == count
    report = f"/c/{candidate.id}/report"
    timings.pages(admin, {"its page": f"{report}/", "a check's page": page_of(check)})
    with timings.of("its PDF"):  # once, since Typst remembers pictures
        assert admin.get(f"{report}.pdf").status_code == 200


def brochure(timings: Timings, pages: int) -> None:
    """A child process reads it, and that shows only on the clock."""
    founder = approved("Suresh Nair", "Kaveri Coldchain", "Coimbatore")
    prose = [
        f"== {name}\n" + f"We built a cold room for {name} that runs all year on sunlight. " * 15
        for name in companies(pages - 1)
    ]
    file = upload(pdf_of("\n#pagebreak()\n".join([BROCHURE, *prose])))
    with timings.of("upload, read and draft"):
        founder.does("add_source", file).waits()
    assert founder.conversation.messages.filter(text__contains="adds to").exists()
