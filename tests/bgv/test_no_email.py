"""Someone who says that they have no email is told what the form will accept."""

import pytest

from tests.bgv.journey import EMAIL, IDENTITY
from tests.bgv.test_hindi import speaks
from tests.bgv.test_in_words import understood
from tests.hindi import english_in

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "text",
    ["I have no email", "i dont hav any email id", "mere pas email nahi h", "ईमेल तो है नहीं मेरे पास", "no mail id sir"],
)
def test_someone_who_needs_one_is_told_where_to_find_it(asha, text):
    assert "action:no_email" in understood(asha.types_the_card().says(text))
    assert "needs an email address of your own" in asha.heard


def test_it_is_answered_before_the_card_and_in_hindi(asha):
    assert understood(speaks(asha).says("मेरे पास ईमेल नहीं है")) == ["action:no_email"]
    assert english_in(asha.heard) == []


@pytest.mark.parametrize("text", ["I have got no email yet", "email nahi aaya", "ईमेल नहीं आया"])
def test_a_code_that_has_not_come_is_still_sent_again(asha, text):
    asha.types_the_card().submits("identity", **IDENTITY | {"email": EMAIL})
    assert understood(asha.says(text)) == ["action:resend_code"]


def test_once_theirs_is_confirmed_it_is_about_someone_elses(asha):
    assert "action:no_email" not in understood(asha.types_the_card().confirms().says("I don't have their email"))
