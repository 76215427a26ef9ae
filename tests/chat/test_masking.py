import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import verhoeff

from chat.masking import mask_identifiers, mask_reference, masking_notice

seeded = settings(derandomize=True, max_examples=100, deadline=None)
gaps = st.sampled_from(["", " ", "  ", "-", " - ", ".", "\n", "\u00a0"])


def with_checksum(digits):
    return digits + verhoeff.calc_check_digit(digits)


AADHAAR = "234123412346"
MOBILE_THAT_PASSES_THE_CHECKSUM = with_checksum("91987654321")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("my pan is ABCPV1234D.", "my pan is ABCPVXXXXD."),
        ("it is abcpv 1234 d thanks", "it is ABCPVXXXXD thanks"),
        ("numberABCPV1234Dthanks", "numberABCPVXXXXDthanks"),
        ("mistyped ABCDE1234F", "mistyped ABCDEXXXXF"),
        ("ABCPV1234D,me@example.com", "ABCPVXXXXD,me@example.com"),
        ("abcpv,1234,d", "ABCPVXXXXD"),
        ("ABCPV:1234:D", "ABCPVXXXXD"),
        ("abcpv 2019 a", "ABCPVXXXXA"),
        ("it is ABCPV1234D.In case you need it", "it is ABCPVXXXXD.In case you need it"),
        ("2341,2341,2346", "XXXX XXXX 2346"),
        ("2341 2341 2346.In case", "XXXX XXXX 2346.In case"),
        ("2341 2341 2346", "XXXX XXXX 2346"),
        ("२३४१ २३४१ २३४६", "XXXX XXXX 2346"),
        ("aadhaar 2341 2341 2340", "aadhaar XXXX XXXX 2340"),
        (f"+91 98765 43210 {AADHAAR}", "+91 98765 43210 XXXX XXXX 2346"),
        (f"flat 12 {AADHAAR}", "flat 12 XXXX XXXX 2346"),
        (
            f"my aadhaar is {MOBILE_THAT_PASSES_THE_CHECKSUM}",
            f"my aadhaar is XXXX XXXX {MOBILE_THAT_PASSES_THE_CHECKSUM[-4:]}",
        ),
    ],
)
def test_an_identity_number_is_masked_where_it_stands(text, masked):
    assert mask_identifiers(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        MOBILE_THAT_PASSES_THE_CHECKSUM,
        with_checksum("44791112345"),
        f"+{AADHAAR}",
        "staff2024a@example.com",
        f"https://example.com/{AADHAAR}",
        "since 2019 I have run it",
        "founded in the 1990s",
        "we moved to Delhi, 2019, I think",
        "it ships 1200 a day",
        "Flat 2341, 23, 412346",
        "in Apr 2020 a fire closed us",
        "Acme sells 1250 t-shirts a day",
    ],
)
def test_contact_details_and_ordinary_words_are_left_alone(text):
    assert mask_identifiers(text) == text


@seeded
@given(st.from_regex(r"[A-Z]{3}P[A-Z][3-9][0-9]{2}[1-9][A-Z]", fullmatch=True), gaps, st.booleans())
def test_a_personal_pan_is_masked_in_any_case_or_spacing(number, gap, lower):
    typed = gap.join(number.lower() if lower else number)

    assert mask_identifiers(f"here: {typed}, thanks") == f"here: {number[:5]}XXXX{number[9]}, thanks"


@seeded
@given(st.integers(21_000_000_001, 99_999_999_998), gaps.filter(bool))
def test_an_aadhaar_number_is_masked_in_any_spacing(serial, gap):
    number = with_checksum(str(serial))
    typed = gap.join([number[:4], number[4:8], number[8:]])

    assert mask_identifiers(f"it is {typed}") == f"it is XXXX XXXX {number[8:]}"


@seeded
@given(st.integers(980_000_000, 989_999_999), st.sampled_from(["+91", "+91 ", "91", "91 ", "91-"]))
def test_a_mobile_number_that_passes_the_checksum_is_kept(serial, prefix):
    phone = prefix + with_checksum(f"91{serial}")[2:]

    assert mask_identifiers(phone) == phone


@pytest.mark.parametrize(
    "text",
    [
        f"The electricity bill (consumer number {AADHAAR}) is in her name.",
        f"Consumer No.: {AADHAAR}",
        f"HR confirmed it. Her employee ID was {AADHAAR}.",
        f"I paid, UTR {AADHAAR}",
        f"A/c no. {AADHAAR}",
        "Roll no. BTECH2019A",
    ],
)
def test_a_number_that_is_called_something_else_is_kept(text):
    assert mask_identifiers(text) == text


@pytest.mark.parametrize(
    "text",
    [
        f"The resident showed ID {AADHAAR}",
        f"Met the employee: {AADHAAR}",
        f"Saw the bill, {AADHAAR} is on her card",
        f"Aadhaar reference number {AADHAAR}",
        f"Account {AADHAAR} is her Aadhaar",
        "Employee ID 2341 2341 2346",
        "Reference ABCPV1234D",
    ],
)
def test_another_name_nearby_does_not_let_an_identity_number_through(text):
    assert "XXXX" in mask_identifiers(text)


def test_each_number_goes_by_its_own_name():
    masked = mask_identifiers(f"consumer no {AADHAAR}, Aadhaar {AADHAAR}")

    assert masked == f"consumer no {AADHAAR}, Aadhaar XXXX XXXX 2346"


@pytest.mark.parametrize(
    ("cell", "heading", "kept"),
    [
        (AADHAAR, "Employee ID", AADHAAR),
        (f"HR/{AADHAAR}", "ID", f"HR/{AADHAAR}"),
        ("EMPID1234A", "", "EMPID1234A"),
        ("2341 2341 2346", "Employee ID", "XXXX XXXX 2346"),
        (AADHAAR, "Aadhaar No", "XXXX XXXX 2346"),
        ("ABCPV1234D", "Employee ID", "ABCPVXXXXD"),
    ],
)
def test_a_field_for_another_number_masks_only_what_is_plainly_an_identity_number(cell, heading, kept):
    assert mask_reference(cell, heading=heading) == kept


def test_the_writer_is_told_what_was_masked_and_only_that():
    typed = f"ABCPVXXXXD was hidden before, and {AADHAAR} was not"
    masked = mask_identifiers(typed)

    assert "is masked: XXXX XXXX 2346." in masking_notice(typed, masked)
    assert masking_notice(masked, mask_identifiers(masked)) == ""


@pytest.mark.parametrize("gstin", ["27ABCCE1234F1Z2", "27abcce1234f1z2", "27 ABCCE 1234 F 1Z2", "27-ABCCE1234F-1Z2"])
def test_a_firms_gstin_is_kept_and_a_pan_beside_it_is_not(gstin):
    assert mask_identifiers(f"GSTIN:{gstin}, PAN ABCPV1234D") == f"GSTIN:{gstin}, PAN ABCPVXXXXD"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("gst 29ABCPE1234F1Z7", "gst 29ABCPEXXXXF1ZX"),
        ("29 abcpe 1234 f 1z7", "29ABCPEXXXXF1ZX"),
        ("29ABCPE1234F1Z7.In case you need it", "29ABCPEXXXXF1ZX.In case you need it"),
        ("29ABCOE1234F1Z7", "29ABCOEXXXXF1ZX"),  # a slip in the very letter that marks a person
        ("29ABCPE1234F1Z", "29ABCPEXXXXF1Z"),
    ],
)
def test_a_gstin_that_may_hold_a_persons_own_pan_is_masked(text, masked):
    assert (mask_identifiers(text), mask_reference(text), mask_identifiers(masked)) == (masked, masked, masked)


def test_the_writer_is_told_why_a_gstin_is_masked():
    notice = masking_notice("29ABCPE1234F1Z7", "29ABCPEXXXXF1ZX")
    assert notice.endswith("a proprietor's or a mistyped one is masked: 29ABCPEXXXXF1ZX.")
