"""What staff are shown before they approve a client."""

import pytest

from core.models import Job
from employers.agreement import points_about
from employers.models import Member, Organisation
from tests.console.staff import Staff, step_url
from tests.dialogue import run_jobs
from tests.employers.employer import BILLING, Employer, text
from tests.standins.cashfree import CLIENT_ID, CLIENT_SECRET, CashfreeStandIn
from tests.standins.website import Website, redirect

pytestmark = pytest.mark.django_db

GSTIN, ANOTHER = "27ABCCE1234F1Z2", "29ABCPE1234F1Z7"
REGISTERED = {"gstin": GSTIN, "state": "27"}
HOME = """<title>Kaveri Foods</title><p>We make millet snacks for schools and offices all over the south of India.</p>
<a href="/contact">Contact</a><footer>© 2026 %s. All rights reserved.</footer>"""
CONTACT = "<h1>Contact</h1><p>Come and see us at the mill on any working day.</p><p>GST No:%s</p>"


@pytest.fixture
def site(settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    with Website({"/": HOME % "KAVERI FOODS PVT. LTD", "/contact": CONTACT % GSTIN}) as site:
        yield site


@pytest.fixture
def cashfree(gateway, settings):
    with CashfreeStandIn() as stand_in:
        settings.CASHFREE_CLIENT_ID, settings.CASHFREE_CLIENT_SECRET = CLIENT_ID, CLIENT_SECRET
        settings.CASHFREE_BASE_URL, settings.CASHFREE_TEST = stand_in.url, False
        yield stand_in


def shown(employer):
    run_jobs()
    return {point.subject: f"{point.verdict.label}: {point.text}" for point in points_about(employer.organisation)}


def test_the_approval_page_shows_what_agrees(site, cashfree):
    cashfree.register_business(GSTIN, "KAVERI FOODS PRIVATE LIMITED")
    asha = Employer().confirms(**REGISTERED, website=site.url)
    assert (site.requests, cashfree.billed) == ([], [])  # not while the founder waits
    points = shown(asha)
    assert {subject for subject, said in points.items() if said.startswith("Agrees")} == {
        *("GSTIN's checksum and state", "GST register", "Legal name in the register"),
        *("Name on the website", "Legal name on the website", "GSTIN on the website"),
    }
    for step in ("change", "approve"):
        assert f"Found at {site.url}/contact" in text(Staff(step).opens(step_url(asha.organisation, step)))


def test_a_site_with_another_business_and_gstin_does_not_agree(site):
    site.pages = {"/": HOME % "Kaveri Foods LLP", "/contact": CONTACT % ANOTHER}
    points = shown(Employer().confirms(**REGISTERED, website=site.url))
    assert points["Legal name on the website"].startswith("Not known")
    assert points["GSTIN on the website"] == f"Look closer: It gives {ANOTHER} instead."


def test_a_domain_that_only_leads_to_the_real_site_is_pointed_out(site):
    with Website({"/": redirect(site.url)}) as own:
        points = shown(Employer().confirms(website=own.url.replace("127.0.0.1", "localhost")))
    assert points["Website"].startswith("Look closer: It leads to 127.0.0.1")


def test_a_private_address_is_not_fetched(site, settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = False
    assert "not on the public internet" in shown(Employer().confirms(website=site.url))["Website"]
    assert site.requests == []


@pytest.mark.parametrize(
    ("email", "said"),
    [
        ("asha@kaveri.example", "Agrees"),
        ("asha@hr.kaveri.example", "Agrees"),
        ("asha@notkaveri.example", "not on the website's domain"),
        ("asha@kaveri-hr.example", "only resembles"),
        ("kaveri@gmail.com", "free service"),
        ("kaveri@mailinator.com", "throwaway"),
    ],
)
def test_the_email_is_compared_with_the_sites_domain(real, email, said):
    Organisation.objects.update(website="https://www.kaveri.example/about")
    Member.objects.update(email=email)
    assert said in shown(real)["Email"]


def test_an_address_that_nobody_proved_does_not_agree(asha):
    Organisation.objects.update(website="https://kaveri.example")
    assert shown(asha)["Email"].startswith("Not known")


def test_the_register_may_not_know_it_or_give_another_name_or_status(cashfree):
    asha = Employer().confirms(**REGISTERED)
    assert shown(asha)["GST register"] == "Look closer: Cashfree found no such GSTIN."
    cashfree.register_business(GSTIN, "KAVERI FOODS LLP", status="Cancelled")
    Staff().opens_form(step_url(asha.organisation, "look_again")).send(reason="They say it is registered")
    points = shown(asha)
    assert points["GST register"].startswith("Look closer: Cashfree gives its status as Cancelled")
    assert points["Legal name in the register"] == "Look closer: KAVERI FOODS LLP"


def test_a_failed_look_up_says_so_and_is_not_repeated(cashfree, settings):
    settings.CASHFREE_CLIENT_SECRET = "wrong"
    asha = Employer().confirms(**REGISTERED)
    assert "look-up failed" in shown(asha)["GST register"]
    assert Job.objects.get(name="employers.look_up_gstin").status == Job.Status.FAILED


def test_only_the_latest_gstin_is_paid_for_and_only_once(cashfree):
    asha = Employer().confirms(**REGISTERED)
    asha.posts("details", **BILLING, gstin=ANOTHER)
    run_jobs()
    asha.posts("details", **BILLING | {"billing_address": "5 Temple Road"}, gstin=ANOTHER)
    run_jobs()
    assert cashfree.billed == [ANOTHER]


def test_cashfrees_test_service_says_nothing_of_a_real_client(cashfree, settings):
    settings.CASHFREE_TEST = True
    assert "No look-up is set up" in shown(Employer().confirms(**REGISTERED))["GST register"]
    assert cashfree.billed == []


def test_a_gstin_that_another_client_gave_is_pointed_out():
    Employer().confirms(**REGISTERED)
    copycat = Employer("Other Ltd").confirms("ravi@other.example", **REGISTERED)
    assert "Kaveri Foods (Approved) gave the same GSTIN" in shown(copycat)["Another client"]


def test_details_that_changed_after_the_page_was_opened_are_not_approved(gateway):
    asha = Employer().confirms()
    page = Staff().opens_form(step_url(asha.organisation, "approve"))
    asha.posts("details", **BILLING | REGISTERED)
    page.is_refused(reason="Called their office")
    assert asha.organisation.status == "pending"
