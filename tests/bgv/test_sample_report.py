"""What the home page says of a verification, and the sample that it links to."""

import re

import pypdfium2
import pytest
from django.apps import apps

from bgv.models import Package
from bgv.registry import check_types
from bgv.reports.sample import kept_sample
from tests.queries import queries_of

pytestmark = pytest.mark.django_db

SIMULATED, CLOSED = "no money is taken", "cannot be bought in this chat"


@pytest.fixture(autouse=True)
def no_sample_yet():
    kept_sample.cache_clear()


def count_rows():
    return [model._base_manager.count() for model in apps.get_models() if model._meta.managed]


@pytest.mark.parametrize(
    ("gstin", "price"), [("", "₹1,250.50. We charge no GST"), ("27AAPFU0939F1ZV", "₹1,250.50, including 18% GST")]
)
def test_the_home_page_gives_the_packages_price_and_time(client, settings, gstin, price):
    settings.OPERATOR_GSTIN, settings.RAZORPAY_KEY_ID = gstin, "rzp_live_example"
    Package.objects.update(price=125050, fewest_days=2, most_days=9)
    home = client.get("/").text
    assert all(part in home for part in (price, "2–9 business days from payment", 'href="/sample-report/"'))
    assert SIMULATED not in home


def test_in_the_sandbox_it_says_that_no_money_is_taken(client):
    assert SIMULATED in client.get("/").text


@pytest.mark.parametrize("missing", ["gateway", "package"])
def test_it_quotes_no_price_for_what_cannot_be_bought(client, settings, missing):
    settings.SANDBOX = missing != "gateway"
    Package.objects.update(is_default=missing != "package")
    home = client.get("/").text
    assert CLOSED in home
    assert not re.search("₹|Takes payment", home)
    assert client.get("/sample-report/").status_code == 200


@pytest.mark.parametrize("kinds", [list(check_types), ["education"]])
def test_the_sample_has_the_packages_checks_says_what_it_is_and_leaves_no_rows(client, kinds):
    Package.objects.update(check_kinds=kinds)
    rows = count_rows()
    page, pdf = client.get("/sample-report/"), client.get("/sample-report.pdf").content
    assert [check["kind"] for check in page.context["report"]["checks"]] == kinds
    assert "This is a sample." in page.text
    texts = [each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(pdf)]
    assert all("Sample: an invented person" in text for text in texts)
    assert count_rows() == rows


def test_the_sample_is_composed_once_and_needs_no_redis(client, settings, tmp_path, monkeypatch):
    stopped = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": f"unix://{tmp_path}/redis"}
    settings.CACHES = {"default": stopped}
    monkeypatch.setattr("bgv.reports.sample.KEPT_SECONDS", 10**10)
    assert client.get("/sample-report/").status_code == 200
    assert all(sql.startswith("SELECT") for sql in queries_of(lambda: client.get("/sample-report.pdf")))


def test_the_sample_does_not_pass_as_authentic(client):
    check = client.get(client.get("/sample-report/").context["report"]["authenticity_url"])
    assert check.status_code == 404
    assert "not a real report" in check.text


def test_the_sample_follows_the_visitors_language(client):
    assert "Sample Candidate" in client.get("/sample-report/").text
    assert "सैंपल उम्मीदवार" in client.get("/sample-report/", headers={"Accept-Language": "hi"}).text
