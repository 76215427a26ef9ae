"""Runs the scripts of a site that shows no text without them."""

from onboarding.rendering.pages import SiteRenderer, is_same_site

__all__ = ["SiteRenderer", "is_same_site"]
