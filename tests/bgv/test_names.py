import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgv.names import is_same_name


@pytest.mark.parametrize(
    "other", ["ASHA KUMARI RAO", "Rao, Asha", "A. K. Rao", "Dr. Asha Rao", "Ashakumari Rao", "Asha R"]
)
def test_case_order_initials_and_spacing_make_no_other_name(other):
    assert is_same_name("Asha Kumari Rao", other)


@pytest.mark.parametrize("other", ["Anil Rao", "Asha Verma", "A. K. R.", "B. Rao", ""])
def test_another_word_makes_another_name(other):
    assert not is_same_name("Asha Kumari Rao", other)


@given(st.text())
def test_any_name_is_its_own(name):
    assert is_same_name(name, name)
