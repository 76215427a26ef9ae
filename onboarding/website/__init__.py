"""Reads a company's website and other sources, and drafts its profile in their own words."""

from onboarding.website.crawl import Problem, Renderer, Site, read_link, read_website
from onboarding.website.draft import draft_from_pages, draft_from_site
from onboarding.website.identity import logo_address, spelling_of
from onboarding.website.page import Page, parse_page, parse_text
from onboarding.website.passages import Passage, passages_of
from onboarding.website.sentences import split_sentences
from onboarding.website.topics import load_matchers

__all__ = [
    "Page",
    "Passage",
    "Problem",
    "Renderer",
    "Site",
    "draft_from_pages",
    "draft_from_site",
    "load_matchers",
    "logo_address",
    "parse_page",
    "parse_text",
    "passages_of",
    "read_link",
    "read_website",
    "spelling_of",
    "split_sentences",
]
