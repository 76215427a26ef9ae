"""How large a section of a profile may be. A change that is too large is refused, and research is trimmed to fit."""

from collections.abc import Sequence
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from onboarding.sections import TOLD_BY_PERSON, Claim, Draft

MAX_SECTION_LINES = 40
MAX_SECTION_LENGTH = 12_000
MAX_SOURCES = 10  # that the person adds


class SectionTooLarge(ValidationError):
    pass


def check_lines(lines: Sequence[str], *, growth: int = 0) -> None:
    """`growth` is the number of characters that a change would add, so that it can be refused before it is made."""
    if len(lines) > MAX_SECTION_LINES:
        raise SectionTooLarge(_("Please keep a section to %d lines.") % MAX_SECTION_LINES)
    if _length(lines) + growth > MAX_SECTION_LENGTH:
        raise SectionTooLarge(_("Please keep a section to %s characters.") % f"{MAX_SECTION_LENGTH:,}")


def check_change(before: Draft, after: Draft) -> None:
    """Only a section that grows is checked, so one that was stored before there were limits can still be cut down."""
    for section, claims in after.items():
        old, new = _lines(before[section]), _lines(claims)
        if len(new) > len(old) or _length(new) > _length(old):
            check_lines(new)


def trim(draft: Draft) -> Draft:
    """The claims that fit, in their order. The person's own get room first."""
    return {section: _claims_that_fit(claims) for section, claims in draft.items()}


def _claims_that_fit(claims: list[Claim]) -> list[Claim]:
    kept: list[Claim] = []
    for claim in sorted(claims, key=lambda claim: claim.source != TOLD_BY_PERSON):
        with suppress(SectionTooLarge):
            check_lines(_lines([*kept, claim]))
            kept.append(claim)
    return sorted(kept, key=claims.index)


def _lines(claims: list[Claim]) -> list[str]:
    return [claim.text for claim in claims]


def _length(lines: Sequence[str]) -> int:
    """As the editor holds them, with a line break between each two."""
    return sum(map(len, lines)) + len(lines) - 1
