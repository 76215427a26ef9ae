"""No way of changing a profile can make a section larger than the editor allows."""

import json
import threading

import pytest

from core.jobs import JobLost
from core.jobs.kinds import kind_of
from core.jobs.running import claim
from onboarding.limits import MAX_SECTION_LENGTH, MAX_SECTION_LINES
from onboarding.models import ProfileVersion
from onboarding.website import read_website
from onboarding.website.page import parse_page
from tests.onboarding.founders import claims, confirming, researched

pytestmark = pytest.mark.django_db

FULL = [f"Line {number}" for number in range(MAX_SECTION_LINES)]


@pytest.fixture
def asha(company_site):
    return researched(company_site)


def edit(person, section, lines):
    return person.submits("section", **person.form("section", section=section) | {"lines": "\n".join(lines)})


def fits(lines):
    return len(lines) <= MAX_SECTION_LINES and len("\n".join(lines)) <= MAX_SECTION_LENGTH


def test_a_replacement_cannot_multiply_a_section(asha):
    multiply = "change Zq to " + " ".join(["Zq"] * 190)
    before = claims(asha.says("add Zq to customers").submits("change", text=multiply))
    for _time in range(2):
        asha.submits("change", text=multiply).hears("haven't changed it", "12,000 characters")
    assert (claims(asha), ProfileVersion.objects.count()) == (before, 3)


@pytest.mark.parametrize("words", ["add Coorg Farms to contact", "show my phone and email"])
def test_a_full_section_takes_no_more_lines(asha, words):
    edit(asha, 7, FULL).says(words).hears("haven't changed it", "40 lines")
    assert list(claims(asha)[7]) == FULL


def test_the_page_says_why_a_full_section_cannot_show_the_owners_phone(asha):
    edit(asha, 7, FULL).presses("Approve")
    url = f"/c/{asha.id}/profile/own-contact/"
    assert "is full" in asha.client.post(url, {"shown": "true"}, headers=asha.headers, follow=True).text
    assert ProfileVersion.objects.count() == 2


def test_a_correction_that_would_overfill_a_section_changes_neither_it_nor_the_detail(asha):
    place = "Based in: Mysuru, India"
    edit(asha, 7, [place, "x" * (MAX_SECTION_LENGTH - len(place) - 1)])
    asha.says("change my city to Thiruvananthapuram").hears("haven't changed it")
    assert (asha.details["city"], "updated" in asha.heard) == ("Mysuru", False)


def test_an_answer_with_too_many_lines_is_asked_for_again():
    asha = researched().submits("answer", text="\n".join([*FULL, "One more"]))
    asha.hears("40 lines", "what does your company do?").submits("answer", text="\n".join(FULL))
    assert list(claims(asha.says("skip the rest").waits())[1]) == FULL


def test_a_revision_by_gemini_that_is_too_large_opens_the_editor(asha, google):
    google.reply(
        {"sections": [{"number": 1, "lines": [{"text": next(iter(claims(asha)[1]))}] * (MAX_SECTION_LINES + 1)}]}
    )
    asha.says("make the overview warmer").waits().hears("Company Overview to edit")
    assert ProfileVersion.objects.count() == 1


def test_what_a_website_says_is_trimmed_to_fit(company_site):
    summary = "It keeps all fruit cold and " + "fresh" * 180 + "."
    products = [{"@type": "Product", "name": f"Box{n}" + "x" * 900, "description": summary} for n in range(8)]
    company_site.pages["/"] += f'<script type="application/ld+json">{json.dumps(products)}</script>'
    asha = researched(company_site)
    for kind in ("research", "profile"):
        assert any(claim.startswith("Box0") for claim in claims(asha, kind)[3])
        assert fits(claims(asha, kind)[3])


def test_new_research_leaves_a_full_section_to_the_persons_own_lines(asha, company_site):
    edit(asha, 4, FULL)
    company_site.pages["/team"] = company_site.pages["/team"].replace("Imran Sait", "Ravi Kumar")
    assert list(claims(asha.says("research again").waits())[4]) == FULL


def test_a_section_stored_before_the_limits_can_be_cut_down_but_not_added_to(asha):
    version = ProfileVersion.objects.get()
    version.claims["9"] = [{"text": f"Farm {number}", "source": "person"} for number in range(50)]
    version.save()
    assert len(claims(asha.says("remove the awards").says("remove Farm 17"))[9]) == 49
    asha.says("add Coorg Farms to customers").hears("40 lines")


def test_of_links_inside_one_another_only_the_innermost_is_read():
    page = parse_page("https://acme.example/", b'<a href="/x"><div>' * 100 + b"Our team")
    assert [link.text for link in page.links] == [""] * 99 + ["Our team"]


def test_a_page_is_read_up_to_where_it_nests_too_deeply():
    html = "<p>Anvils</p>" + "<div>" * 40_000 + "</b>" * 600_000 + "<p>Hammers</p>"
    assert parse_page("https://acme.example/", html.encode()).text == "Anvils"


def test_a_page_that_arrives_after_stop_is_not_read(company_site):
    stop = threading.Event()
    answer = company_site.answer

    def stop_and_answer(handler):
        if handler.path == "/":
            stop.set()
        answer(handler)

    company_site.answer = stop_and_answer
    assert read_website(company_site.url, stop=stop).pages == []
    assert company_site.paths == ["/robots.txt", "/"]


def test_stop_ends_the_reading_of_a_website(company_site):
    company_site.hold("/")
    asha = confirming(company_site).says("yes")
    job, threads = claim(asha.conversation.work_id), set(threading.enumerate())
    asha.submits("stop")
    with pytest.raises(JobLost):
        kind_of(job).work(job, **job.arguments)

    company_site.release()
    for reader in set(threading.enumerate()) - threads:
        reader.join(10)
    assert set(company_site.paths) <= {"/robots.txt", "/"}
