"""The arithmetic of GST, and GSTINs. The supplier is in Karnataka unless it says otherwise."""

from datetime import date
from random import Random

import pytest
from django.core.exceptions import ValidationError

from bgv.money import Amounts
from bgv.payments.tax import Party, Supply, end_of_retention, financial_year
from bgv.places import states_by_spelling
from core.gstin import STATES, GSTINField

KARNATAKA, MAHARASHTRA = "29ABCPE1234F1Z7", "27ABCCE1234F1Z2"


def sale(**buyer):
    return Supply(Party("Acme", gstin=KARNATAKA), Party("Buyer", **buyer), 18)


def figures(amounts):
    return amounts.total, amounts.taxable, amounts.cgst, amounts.sgst, amounts.igst


@pytest.mark.parametrize(
    ("buyer", "place", "expected"),
    [
        ({"gstin": KARNATAKA}, "29", (49900, 42288, 3806, 3806, 0)),
        ({"gstin": MAHARASHTRA}, "27", (49900, 42288, 0, 0, 7612)),
        ({"gstin": MAHARASHTRA, "state": "29"}, "27", (49900, 42288, 0, 0, 7612)),
        ({"state": "07"}, "07", (49900, 42288, 0, 0, 7612)),
        ({}, "29", (49900, 42288, 3806, 3806, 0)),
        ({"state": "07"}, "07", (20000, 16949, 0, 0, 3051)),
    ],
)
def test_the_tax_inside_a_price_follows_the_place_of_supply(buyer, place, expected):
    assert (sale(**buyer).place, figures(sale(**buyer).split(expected[0]))) == (place, expected)


def test_the_last_credit_note_takes_what_remains():
    supply = sale(gstin=KARNATAKA)
    assert figures(supply.split_part(20000, after=0)) == (20000, 16950, 1525, 1525, 0)
    assert figures(supply.split_part(29900, after=20000)) == (29900, 25338, 2281, 2281, 0)


def test_any_parts_add_up_to_the_whole_in_every_head():
    random = Random(1)
    for _ in range(300):
        supply, parts = sale(state=random.choice(["29", "07"])), [random.randint(1, 99999) for _ in range(6)]
        each = [supply.split_part(part, after=sum(parts[:place])) for place, part in enumerate(parts)]
        assert sum(each, Amounts(0)) == supply.split(sum(parts))


def test_a_year_ends_in_march_and_is_kept_for_72_months_after_its_return_is_due():
    assert [financial_year(day) for day in (date(2027, 3, 31), date(2027, 4, 1))] == [2026, 2027]
    assert {end_of_retention(day) for day in (date(2026, 4, 1), date(2027, 3, 31))} == {date(2033, 12, 31)}


def test_every_state_that_an_address_can_have_has_a_gst_code():
    assert set(states_by_spelling().values()) == set(STATES.values()) - {"Other Territory"}


def test_a_gstin_is_taken_in_any_case_and_spacing():
    assert GSTINField().clean(" 29 abcpe-1234f 1z7 ") == KARNATAKA


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("ABCPE1234F", "shape"),
        ("२९ABCPE1234F1Z7", "shape"),
        ("28ABCPE1234F1Z9", "state"),
        (KARNATAKA[:-1] + "8", "checksum"),
    ],
)
def test_a_mistyped_gstin_is_refused(typed, code):
    with pytest.raises(ValidationError) as refusal:
        GSTINField().clean(typed)
    assert refusal.value.error_list[0].code == code
