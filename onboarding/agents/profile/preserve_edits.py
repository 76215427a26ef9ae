"""Applies the person's earlier edits to a new draft: what they added stays, and what they removed stays out."""

from collections.abc import Collection, Iterator
from itertools import chain, pairwise

from rapidfuzz import fuzz, process, utils

from chat.models import Conversation
from onboarding import drafts, limits
from onboarding.agents.profile import merging, versions
from onboarding.agents.profile.fact_check import Text, adds_nothing
from onboarding.models import ProfileVersion
from onboarding.sections import TOLD_BY_PERSON, Claim, Draft, Section

ALIKE_PERCENT = 75
VERSIONS_COMPARED = 100  # the latest, so that a long history costs no more time or memory


def earlier_own_words(conversation: Conversation, found: Draft | None = None) -> Draft:
    """If the company has been corrected, not the wrong one's sentences that the person edited.

    A sentence that the new research has `found` too was about the right company after all.
    """
    earlier = versions.find_version(conversation, "current")
    if earlier is None:
        return {}
    own_words = merging.own_words(_updated(earlier, conversation), conversation.details)
    if versions.is_same_company(earlier.details, conversation.details):
        return own_words
    new = [claim.text for claims in (found or {}).values() for claim in claims if claim.source != TOLD_BY_PERSON]
    wrong = {text for text in _edited_research(earlier, conversation) if not _likeness(text, new)}
    return {section: [claim for claim in claims if claim.text not in wrong] for section, claims in own_words.items()}


def _edited_research(version: ProfileVersion, conversation: Conversation) -> set[str]:
    """The lines that came from research, and count as the person's only because they changed something in them."""
    edited: set[str] = set()
    for before, after in reversed(list(_revisions(version, conversation))):
        removed = chain.from_iterable(drafts.without(before, after).values())
        researched = [claim.text for claim in removed if claim.source != TOLD_BY_PERSON or claim.text in edited]
        edited |= {text for text in drafts.texts(drafts.without(after, before)) if _likeness(text, researched)}
    return edited


def with_earlier_changes(found: Draft, conversation: Conversation, pages: Collection[str]) -> Draft:
    """`pages` are the addresses that the new draft was written from."""
    earlier = versions.find_version(conversation, "current")
    if earlier is None:
        return found
    kept, new_answers = _updated(earlier, conversation), merging.own_words(found, conversation.details)
    revisions = list(_revisions(earlier, conversation))
    removed = drafts.without(drafts.combine(*(drafts.without(before, after) for before, after in revisions)), kept)
    added = drafts.combine(*(drafts.without(after, before) for before, after in revisions))
    unwanted = _RemovedClaims(limits.trim(removed), kept, conversation.details["company_name"])
    draft = {
        section: [claim for claim in found[section] if not unwanted.includes(section, claim)]
        + [claim for claim in added[section] if claim in kept[section] and claim.source in pages]
        for section in Section
    }
    return drafts.combine(draft, new_answers, earlier_own_words(conversation, found))


class _RemovedClaims:
    """What the person removed. A model rewords its claims each time, so paraphrases count too."""

    def __init__(self, removed: Draft, kept: Draft, company_name: str) -> None:
        self.removed, self.kept, self.company_name = removed, kept, company_name
        self.removed_texts, self.kept_texts = drafts.texts(removed), drafts.texts(kept)
        self.profile_before = Text("\n".join(self.removed_texts + self.kept_texts), company_name)
        self.profile_after = Text("\n".join(self.kept_texts), company_name)

    def includes(self, section: Section, claim: Claim) -> bool:
        if claim in self.kept[section]:
            return False
        was_emptied = not self.kept[section]  # then nothing more is taken from the same pages
        if any(old.text == claim.text or (was_emptied and old.source == claim.source) for old in self.removed[section]):
            return True
        return claim.source != TOLD_BY_PERSON and self._is_reworded(claim.text)

    def _is_reworded(self, text: str) -> bool:
        """Whether the text adds no fact, and depends on a removed claim or is closer to one than to any kept claim."""
        claim = Text(text, self.company_name)
        if not adds_nothing(claim, self.profile_before):
            return False
        if not adds_nothing(claim, self.profile_after):
            return True
        return _likeness(text, self.removed_texts) > _likeness(text, self.kept_texts)


def _likeness(text: str, others: list[str]) -> float:
    """To the nearest of the others, in percent. Less than ALIKE_PERCENT counts as none."""
    nearest = process.extractOne(
        text, others, scorer=fuzz.token_set_ratio, processor=utils.default_process, score_cutoff=ALIKE_PERCENT
    )
    return nearest[1] if nearest else 0


def _revisions(version: ProfileVersion, conversation: Conversation) -> Iterator[tuple[Draft, Draft]]:
    """The draft before and after each change that has not been undone."""
    for after, before in pairwise(_history(version)):
        if after.cause == ProfileVersion.Cause.REVISED:
            yield _updated(before, conversation), _updated(after, conversation)


def _history(version: ProfileVersion) -> list[ProfileVersion]:
    """The version and those that it came from, latest first."""
    history = [version]
    while len(history) <= VERSIONS_COMPARED and (parent := history[-1].parent):
        history.append(parent)
    return history


def _updated(version: ProfileVersion, conversation: Conversation) -> Draft:
    """The version's draft, as it would read with today's details."""
    return merging.swap_details(version.draft, version.details, conversation.details)
