"""Brochures, decoded in the child process."""

import pytest

from onboarding.files import PdfProblem, mark_up, read_pdf
from tests.onboarding.brochures import ABOUT, BROCHURE, pdf_of


def test_a_pdf_keeps_its_headings_paragraphs_and_lists():
    assert read_pdf(pdf_of(BROCHURE)).splitlines()[1:7] == [
        "### About us",
        ABOUT,
        "### Our products",
        "- Ripening chambers",
        "- Blast freezers",
        "- Milk chillers",
    ]


def test_columns_and_cells_are_read_apart():
    second = "We have installed more than four hundred of them since 2014, and we service each one twice a year."
    markup = f"#columns(2)[{ABOUT} #colbreak() {second}] #grid(columns: (1fr, 1fr), [Meera Rao], [Imran Sait])"
    assert read_pdf(pdf_of(markup)).splitlines() == [ABOUT, second, "Meera Rao", "Imran Sait"]


def test_spaced_capitals_and_numbering_do_not_hide_a_heading():
    markup = f"== 2.1 Our services\n#text(tracking: 3pt, weight: 700)[WHO WE ARE]\n\n{ABOUT}"
    assert read_pdf(pdf_of(markup)).splitlines()[:2] == ["### Our services", "#### WHO WE ARE"]


def test_page_numbers_and_repeats_of_a_running_header_are_left_out():
    markup = '#set page(header: [Company profile], numbering: "1")\n' + "#pagebreak()".join(
        f"Our plant number {n} makes ice." for n in range(3)
    )
    assert read_pdf(pdf_of(markup)).splitlines() == [
        "Company profile",
        *(f"Our plant number {n} makes ice." for n in range(3)),
    ]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (lambda: pdf_of(BROCHURE)[:900], PdfProblem.DAMAGED),
        (lambda: pdf_of("#rect(fill: red)"), PdfProblem.NO_TEXT),
        (lambda: pdf_of("#for n in range(100) { pagebreak() }\nThe end"), PdfProblem.TOO_LONG),
    ],
)
def test_a_pdf_that_cannot_be_read_says_why(content, problem):
    assert read_pdf(content()) is problem


def test_pasted_text_gets_its_headings_and_lists():
    wrapped = ABOUT.replace(" for ", "\r\nfor ")
    pasted = f"About us\r\n{wrapped}\r\nOur\xa0products:\r\n•Ice\r\n2) Milk chillers\r\n\r\nThank you"
    assert mark_up(pasted).splitlines() == [
        "## About us",
        ABOUT,
        "## Our products",
        "- Ice",
        "- Milk chillers",
        "",
        "Thank you",
    ]
