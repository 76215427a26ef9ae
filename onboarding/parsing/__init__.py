"""The local parser: chat text in, onboarding details out.

The text is mended (`spelling`) and cut into `tokens`, among which emails, websites and phones show by their shape. The
`tagger` marks the values that are the person's own, and `reading` validates them. To mend a misreading, add lines to
`patterns.txt`, or names to `examples/detail/`.
"""

from onboarding.parsing.reading import Reading, parse_details, parse_plain_answer

__all__ = ["Reading", "parse_details", "parse_plain_answer"]
