from typing import Any

from django.template.loader import render_to_string

from core.models import Policy


def create_missing_policies(**signal: Any) -> None:
    """Gives the operator a text to start from, and never overwrites theirs."""
    starting_texts = [Policy(kind, render_to_string(f"core/policies/{kind}.txt").strip()) for kind in Policy.Kind]
    Policy.objects.bulk_create(starting_texts, ignore_conflicts=True)
