"""Every job of this app. Steps queue them by name, and never import them."""

from bgv.registry import discover

discover("jobs/[a-z]*.py")
discover("providers/*/jobs.py")
