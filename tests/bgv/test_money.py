import pytest

from bgv.money import format_amount


@pytest.mark.parametrize(
    ("paise", "shown"),
    [(5, "₹0.05"), (499_00, "₹499"), (-1_499_50, "−₹1,499.50"), (125_456_00, "₹1,25,456"), (10**9, "₹1,00,00,000")],
)
def test_an_amount_is_grouped_in_lakhs_and_crores(paise, shown):
    assert format_amount(paise) == shown
