"""Finds English in what should be Hindi."""

import html
import re

from django.utils.html import strip_tags

DEVANAGARI = re.compile(r"[\u0900-\u097f]+")
ADDRESS = re.compile(r"\S+@\S+|http\S+|[A-Z\d]+(?:[-/][A-Z\d]+)+|\b(?=[a-f]*\d)[\da-f]{12}\b")  # or a reference
WORD = re.compile(r"[A-Za-z][a-z]+")  # so PAN and UPI are not
NAMES = ["Vouchdesk", "English", "Google", "Gemini", "WebP", "WhatsApp", "e-PAN", "Planner", "Madurai", "B.Sc."]


def english_in(text, but=()):
    """The lines that have an English word, other than names and what the test itself typed."""
    for name in [*but, *NAMES]:
        text = text.replace(name, "")
    return [line.strip() for line in ADDRESS.sub("", text).splitlines() if WORD.search(line)]


def text_in(response):
    return html.unescape(strip_tags(response.text.replace("><", "> <")))
