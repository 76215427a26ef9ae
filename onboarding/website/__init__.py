"""Reads a company's website and other sources, and drafts its profile in their own words."""

from onboarding.website.crawl import Problem, Renderer, Site, read_website
from onboarding.website.draft import draft_from_pages, draft_from_site, passages_of
from onboarding.website.identity import logo_address, spelling_of
from onboarding.website.page import Page, parse_page, parse_text
from onboarding.website.passages import Passage

__all__ = [
    "Page",
    "Passage",
    "Problem",
    "Renderer",
    "Site",
    "draft_from_pages",
    "draft_from_site",
    "logo_address",
    "parse_page",
    "parse_text",
    "passages_of",
    "read_website",
    "spelling_of",
]
