from importlib import import_module

import pytest
from django.apps import apps

from bgv.models import Package
from tests.console.staff import Staff, step_url

pytestmark = pytest.mark.django_db

ADD = "/admin/bgv/package/add/"
QUICK = {"name": "Quick", "check_kinds": ["pan"], "price": 99, "fewest_days": 1, "most_days": 1}


def test_one_save_changes_the_chats_package_and_the_old_ones_page_cannot_undo_it():
    meera, standard = Staff(), Package.objects.get()
    older = meera.opens_form(step_url(standard, "change"))

    meera.opens_form(ADD).send(**QUICK, is_default="on")
    older.is_refused(**QUICK | {"name": "Standard", "is_default": "on"})
    assert Package.objects.get(is_default=True).name == "Quick"


@pytest.mark.parametrize(
    ("slip", "field"),
    [
        ({"fewest_days": 0}, "fewest_days"),
        ({"most_days": 0}, "most_days"),
        ({"most_days": 99999999}, "most_days"),
        ({"fewest_days": 5}, "most_days"),
        ({"price": 500001}, "price"),
        ({"name": " sTANDARD "}, "name"),
        ({"name": "ÉLITE"}, "name"),
        ({"is_default": "on", "is_retired": "on"}, "is_retired"),
    ],
)
def test_a_slip_is_refused_at_its_field(admin_client, slip, field):
    Package.objects.create(**QUICK | {"name": "élite"})
    assert admin_client.post(ADD, QUICK | slip).context["adminform"].form.errors.keys() == {field}


def test_a_retired_package_is_kept_but_no_longer_on_sale(admin_client):
    quick = Package.objects.create(**QUICK)
    admin_client.post(step_url(quick, "change"), QUICK | {"is_retired": "on"})
    assert (Package.objects.count(), [each.name for each in Package.objects.on_sale()]) == (2, ["Standard"])


def test_the_upgrade_numbers_names_that_differ_only_in_case():
    for name in "élite", "ÉLITE", "élite (2)", "Quick":
        Package.objects.create(**QUICK | {"name": name})

    import_module("bgv.migrations.0004_retire_packages").number_repeated_names(apps, None)
    names = list(Package.objects.order_by("pk").values_list("name", flat=True))
    assert names == ["Standard", "élite", "ÉLITE (3)", "élite (2)", "Quick"]
