"""Reads a company's own website and drafts its profile from it, with no model."""

from onboarding.website.crawl import Problem, Site, read_website
from onboarding.website.draft import draft_from_site

__all__ = ["Problem", "Site", "draft_from_site", "read_website"]
