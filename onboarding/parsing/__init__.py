"""The local parser: chat text in, onboarding details out. It asks again sooner than guess."""

from onboarding.parsing.reading import Reading, parse_details

__all__ = ["Reading", "parse_details"]
