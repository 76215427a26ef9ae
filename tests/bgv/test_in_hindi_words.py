"""Typed Hindi does what the English does: the phrases that we tell people to type, and their own."""

import pytest

from bgv.states import State
from tests.bgv.journey import ADDRESS, EMAIL, IDENTITY, damaged_picture
from tests.bgv.test_hindi import pays_in_sandbox, speaks
from tests.hindi import english_in

pytestmark = pytest.mark.django_db

STEPS = {
    "card": lambda person: person.uploads(damaged_picture()),
    "identity": lambda person: person.submits("type_details"),
    "code": lambda person: person.submits("identity", **IDENTITY | {"email": EMAIL}),
    "address": lambda person: person.submits("email_code", code=person.code),
    "job": lambda person: person.submits("address", **ADDRESS),
    "payment": lambda person: person.submits("sample_claims").waits(),
    "report": lambda person: pays_in_sandbox(person),
}
SAID = [
    ("card", "जानकारी टाइप करें", "action:type_details"),
    ("card", "मैं खुद लिख देती हूँ", "action:type_details"),
    ("card", "मदद", "command:help"),
    ("identity", "फिर से अपलोड करें", "action:retake"),
    ("identity", "दूसरी फोटो लगानी है", "action:retake"),
    ("code", "नया कोड भेजें", "action:resend_code"),
    ("code", "कोड तो आया ही नहीं", "action:resend_code"),
    ("address", "फिर से शुरू करें", "command:restart"),
    ("address", "स्टेटस", "command:status"),
    ("job", "मैंने अभी तक कोई नौकरी नहीं की", "action:no_employer"),
    ("job", "किसी व्यक्ति से बात करें", "command:human"),
    ("payment", "रद्द करें", "command:cancel"),
    ("payment", "मैंने पैसे भेज दिए", "action:check_payment"),
    ("payment", "मेरा पता बदलना है", "action:change_details"),
    ("payment", "पेमेंट वाला लिंक दोबारा दो", "action:new_link"),
    ("payment", "कितने दिन लगेंगे?", "topic:"),
    ("report", "रिपोर्ट दिखा दीजिए", "action:show_report"),
    ("report", "रिपोर्ट में गलती है", "topic:report_wrong"),
    ("report", "मुझे आपत्ति करनी है", "action:open_dispute"),
]


def reaches(person, step):
    speaks(person)
    for name, take in STEPS.items():
        take(person)
        if name == step:
            return person
    raise KeyError(step)


@pytest.mark.parametrize(("step", "text", "meaning"), SAID)
def test_it_is_understood_and_answered_in_hindi(asha, step, text, meaning):
    understood = reaches(asha, step).says(text).latest[0]["understood"]
    assert meaning in " ".join(understood)
    assert english_in(asha.heard) == []


@pytest.mark.parametrize("step", ["card", "address", "payment", "report"])
def test_the_words_that_the_notice_promises_withdraw_consent(asha, step):
    assert "मेरी सहमति वापस लें" in reaches(asha, step).task.consent.notice
    asha.says("मेरी सहमति वापस लें")
    if asha.task.consent:
        asha.says("हाँ")
    assert asha.task.consent is None


def test_cancelling_is_confirmed_in_hindi(asha):
    assert reaches(asha, "payment").says("रद्द करें").says("नहीं, जारी रखें").state == State.AWAITING_PAYMENT
    assert asha.says("रद्द करें").says("हाँ").state == State.CANCELLED
