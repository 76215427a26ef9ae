"""The local parser: chat text in, onboarding details out. What is not sure is kept apart, as a guess.

`reading` holds the steps in order. A plain answer is taken at once (`plain`). Otherwise the text is mended
(`spelling`), emails, websites and phones are taken out (`contacts`), and the rest is cut into `clauses`, of which the
person's own are kept (`ownership`). `names_and_places` then finds the rest: after `cues`, by their place in a list
(`fragments`), and last as `mentions` inside a sentence.
"""

from onboarding.parsing.reading import Reading, parse_details, parse_plain_answer

__all__ = ["Reading", "parse_details", "parse_plain_answer"]
