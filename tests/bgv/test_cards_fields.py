"""The card reader's judgement of text lines, with no OCR."""

import datetime
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum.in_ import pan as pan_number

from bgv.cards import CardReading, Problem
from bgv.cards.fields import parse_date, parse_pan
from bgv.cards.interpretation import interpret
from bgv.cards.lines import Line

PAN, NAME, FATHER, BORN = "BKQPN4821L", "ASHA NAIR", "MOHAN NAIR", datetime.date(1991, 4, 23)
WHOLE = CardReading(PAN, NAME, FATHER, BORN)

pans = st.from_regex(r"[A-Z]{3}P[A-Z][0-9]{3}[1-9][A-Z]", fullmatch=True)
names = st.from_regex(r"([A-Z] ){0,2}[A-Z]{2,9}( [A-Z]{2,9})?", fullmatch=True)
dates = st.dates(datetime.date(1920, 1, 1), datetime.date(2030, 1, 1))


def line(text, top, left=30, **rest):
    return Line(text, left, top, left + 16 * len(text), top + 30, **rest)


def page(*texts):
    return [line(text, 50 * row) for row, text in enumerate(texts)]


HEADING = [line("INCOME TAX DEPARTMENT", 80), line("GOVT. OF INDIA", 80, left=730)]


def old_card(pan=PAN, name=NAME, father=FATHER, born=BORN):
    return [
        *HEADING,
        line(name, 150),
        line(father, 230),
        line(f"{born:%d/%m/%Y}", 310),
        line("Permanent Account Number", 370),
        line(pan, 410),
    ]


def new_card(pan=PAN, name=NAME, father=FATHER, born=BORN):
    return [
        *HEADING,
        line("Permanent Account Number Card", 180, left=280),
        line(pan, 230, left=350),
        line("/ Name", 310),
        line(name, 342),
        line("/ Father's Name", 410),
        line(father, 442),
        line("/ Date of Birth", 510),
        line(f"{born:%d/%m/%Y}", 542),
    ]


def without(text, lines):
    return [each for each in lines if each.text != text]


@given(card=st.sampled_from([old_card, new_card]), pan=pans, name=names, father=names, born=dates, order=st.randoms())
def test_any_card_is_read_whatever_order_its_lines_come_in(card, pan, name, father, born, order):
    lines = card(pan, name, father, born)
    order.shuffle(lines)
    assert interpret(lines) == CardReading(pan, name, father, born)


@given(pans)
def test_position_settles_look_alike_letters_and_digits(pan):
    assert parse_pan("0" + pan[1:9] + "1") == "O" + pan[1:9] + "I"
    assert parse_pan(pan[:5] + pan[5].replace("1", "I").replace("0", "O") + pan[6:]) == pan


@given(pans, st.integers(0, 9))
def test_a_number_with_a_character_missing_is_no_pan(pan, index):
    assert parse_pan(pan[:index] + pan[index + 1 :]) is None


@given(st.lists(st.builds(line, st.text(max_size=30), st.integers(0, 600), st.integers(0, 900)), max_size=8))
def test_stray_text_gives_a_valid_pan_or_a_problem(strays):
    reading = interpret([*HEADING, *strays])
    assert pan_number.is_valid(reading.pan) if reading.problem is None else reading.pan is None


@pytest.mark.parametrize("text", ["31/02/1990", "12/13/1990", "12/03/19901", "14082011", ""])
def test_an_impossible_date_is_not_read(text):
    assert parse_date(text) is None


@pytest.mark.parametrize("card", [old_card, new_card])
def test_the_father_is_not_taken_for_a_holder_whose_line_was_missed(card):
    assert interpret(without(NAME, card())) == replace(WHOLE, name=None)


@pytest.mark.parametrize("card", [old_card, new_card])
def test_the_rest_is_kept_when_the_date_is_unreadable(card):
    assert interpret(without("23/04/1991", card())) == replace(WHOLE, date=None)


@pytest.mark.parametrize("card", [old_card, new_card])
def test_a_wrapped_name_is_joined(card):
    lines = card()
    first = next(each for each in lines if each.text == NAME)
    assert interpret([*lines, line("MENON", first.bottom)]) == replace(WHOLE, name="ASHA NAIR MENON")


def test_widely_spaced_words_are_joined():
    lines = [*without(NAME, old_card()), line("ASHA", 150), line("NAIR", 152, left=110)]
    assert interpret(lines) == WHOLE


def test_hindi_read_as_latin_is_not_a_name():
    assert interpret([*old_card(), line("HRA RAR", 190, left=730, certainty=0.4)]) == WHOLE


def test_a_mothers_name_is_read_as_the_parents():
    assert interpret([*without("/ Father's Name", new_card()), line("/ Mother's Name", 410)]) == WHOLE


def test_a_company_has_a_long_name_and_no_father():
    lines = without("/ Father's Name", new_card("BKQCV4821L", "VELTRIX 21(INDIA)", "PRIVATE LIMITED"))
    assert interpret(lines) == CardReading("BKQCV4821L", "VELTRIX 21 (INDIA) PRIVATE LIMITED", None, BORN)


@pytest.mark.parametrize(
    ("doubt", "problem"), [({"certainty": 0.7}, Problem.BLURRED), ({"cut_off": True}, Problem.CUT_OFF)]
)
def test_a_doubtful_number_is_withheld_and_the_rest_is_kept(doubt, problem):
    lines = [*without(PAN, old_card()), line(PAN, 410, **doubt)]
    assert interpret(lines) == replace(WHOLE, pan=None, problem=problem)


def test_a_card_that_ends_above_its_number_is_cut_off():
    assert interpret(old_card()[:-2]) == replace(WHOLE, pan=None, problem=Problem.CUT_OFF)


@pytest.mark.parametrize(
    "mention", [["Issued on Aadhaar based e-KYC"], ["Aadhaar Number", "XXXXXXXX4821", "Gender", "Female"]]
)
def test_an_e_pan_may_mention_aadhaar(mention):
    assert interpret(new_card() + [line(text, 700 + 50 * row) for row, text in enumerate(mention)]) == WHOLE


@pytest.mark.parametrize(
    "texts",
    [
        ("TAX INVOICE", "Name: ASHA NAIR", f"PAN: {PAN}"),
        ("PAYSLIP", "Permanent Account Number", PAN, "Date of Birth", "UAN", "100123456789", "Aadhaar: linked"),
        ("INCOME TAX DEPARTMENT", "GOVT. OF INDIA", NAME, PAN, "23/04/2024", "Dear Taxpayer,"),
        ("Bank statement", "Address", "Account number", "234123412346"),
    ],
)
def test_other_papers_are_neither_pan_cards_nor_aadhaar(texts):
    assert interpret(page(*texts)) == CardReading(problem=Problem.OTHER_DOCUMENT)


@pytest.mark.parametrize(
    "texts",
    [
        ("Government of India", "Asha Nair", "DOB: 23/04/1991", "FEMALE", "2341 2341 2346"),
        ("Government of India", "Asha Nair", "Year of Birth: 1991", "XXXX XXXX 2346"),
        ("Unique Identification Authority of India", "Address:", "12 Lake Road, Kochi"),
        ("Asha Nair", "DOB: 23/04/1991", "2341 2341 2346"),
        ("Rent agreement", "Tenant's Aadhaar no. 234123412346"),
    ],
)
def test_aadhaar_is_known_from_either_side_and_gives_nothing_back(texts):
    assert interpret(page(*texts)) == CardReading(problem=Problem.AADHAAR)
