"""Runs the scripts of a site that shows no text without them."""

from onboarding.rendering.pages import SiteRenderer

__all__ = ["SiteRenderer"]
