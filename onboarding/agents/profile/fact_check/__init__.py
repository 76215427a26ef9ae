"""Compares a sentence that a model wrote with the passage that it quotes, by rules."""

from onboarding.agents.profile.fact_check.comparisons import adds_nothing, find_invention, find_mismatch
from onboarding.agents.profile.fact_check.text import Text

__all__ = ["Text", "adds_nothing", "find_invention", "find_mismatch"]
