import io
import zipfile

import pytest

from bgv.models import Package
from employers.models import Invitation
from tests.bgv.partners.company import Company
from tests.console.staff import Staff, step_url
from tests.employers.employer import ILAKKIYA, Employer, Hire

pytestmark = pytest.mark.django_db

NAME = "Riders 199"
LIST = "Name,Email,%s\nRavi Kumar,ravi@example.com,%s\n"


@pytest.fixture
def meera():
    return Staff()


@pytest.fixture
def special(asha, meera):
    terms = {"check_kinds": ["pan", "reference"], "price": 19900, "fewest_days": 1, "most_days": 2}
    package = Package.objects.create(name=NAME, is_private=True, **terms)
    meera.opens_form(step_url(asha.organisation, "give_packages")).send(packages=[package.pk], reason="Contract")
    return package


@pytest.fixture
def other(special):
    return Employer("Other Ltd").confirms("hr@other.example")


def take_away(meera, employer):
    meera.opens_form(step_url(employer.organisation, "give_packages")).send(packages=[], reason="Contract ended")


def test_its_client_can_choose_it_or_name_it_in_a_list(asha, special):
    assert f"Package {NAME} · ₹199 Standard" in asha.reads("invite")
    assert asha.gives("paste", people=ILAKKIYA, package=special.pk).cost == 19900
    [invitation] = asha.pays_for(asha.uploads((LIST % ("Package", NAME.upper())).encode()))
    assert (invitation.package, invitation.price) == (special, 19900)


def test_a_candidates_download_does_not_give_the_rate(asha, special):
    asha.pays_for(asha.gives("paste", people=ILAKKIYA, package=special.pk))
    download = zipfile.ZipFile(io.BytesIO(Hire().client.post("/your-data/download/").getvalue()))
    everything = b"".join(map(download.read, download.namelist()))
    assert b"Ilakkiya" in everything
    assert b'"price"' not in everything


def test_another_client_is_not_shown_it(other):
    assert NAME not in other.reads("invite")
    other.uploads((LIST % ("BGV package", "Gold")).encode())
    assert "Standard" in other.page
    assert NAME not in other.page
    assert "Reference" not in other.client.get(other.address("export")).text


@pytest.mark.parametrize("way", ["paste", "person"])
def test_another_client_cannot_choose_it(other, special, way):
    assert other.gives(way, people=ILAKKIYA, name="Ravi", email="ravi@example.com", package=special.pk) is None
    assert NAME not in other.page


@pytest.mark.parametrize("heading", ["Package", "BGV package"])
def test_to_another_client_its_name_is_like_any_unknown_one(other, heading):
    def answer(name):
        batch = other.uploads((LIST % (heading, name)).encode())
        return batch.remarks, [(row.package, row.remark.replace(name, "")) for row in batch.rows.all()]

    assert answer(NAME) == answer("Riders 200")


def test_to_a_partner_it_does_not_exist(special):
    partner = Company()
    assert NAME not in partner.get("packages/").text

    def answer(pk):
        response = partner.post("tasks/", reference="1", name="Ravi", email="ravi@example.com", package=pk)
        return response.status_code, response.text.replace(str(pk), "")

    assert answer(special.pk) == answer(987654)


def test_the_chats_package_cannot_be_private(admin_client):
    terms = {"name": "Quick", "check_kinds": ["pan"], "price": 99, "fewest_days": 1, "most_days": 1}
    response = admin_client.post("/admin/bgv/package/add/", terms | {"is_default": "on", "is_private": "on"})
    assert response.context["adminform"].form.errors.keys() == {"is_private"}


def test_once_taken_away_it_stays_private_and_an_open_preview_cannot_buy_it(asha, special, meera):
    batch = asha.gives("paste", people=ILAKKIYA, package=special.pk)
    take_away(meera, asha)
    assert asha.asks_to_pay(batch) is None
    assert "no longer on offer" in asha.reads("batch", batch)
    assert NAME not in asha.reads("invite")
    assert not Invitation.objects.exists()


def test_a_list_that_was_confirmed_before_goes_on(asha, special, meera):
    batch = asha.gives("paste", people=ILAKKIYA, package=special.pk)
    asha.asks_to_pay(batch)
    take_away(meera, asha)
    assert [each.package for each in asha.pays_for(batch)] == [special]
