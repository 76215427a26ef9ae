"""What the person did to a profile outlives new research: what they added stays, and what they removed stays out."""

from collections.abc import Collection, Iterator

from chat.models import Conversation
from onboarding import drafts
from onboarding.agents.profile import merging, versions
from onboarding.models import ProfileVersion
from onboarding.sections import Draft, Section


def earlier_own_words(conversation: Conversation) -> Draft:
    earlier = versions.find_version(conversation, "current")
    if earlier is None:
        return {}
    own_words = merging.own_words(earlier.draft, earlier.details)
    return merging.swap_details(own_words, earlier.details, conversation.details)


def with_earlier_changes(draft: Draft, conversation: Conversation, pages: Collection[str]) -> Draft:
    """`pages` are the addresses that the new draft was written from."""
    earlier = versions.find_version(conversation, "current")
    if earlier is None:
        return draft
    kept, new_answers = _updated(earlier, conversation), merging.own_words(draft, conversation.details)
    draft = dict(draft)
    for before, after in _revisions(earlier, conversation):
        removed = drafts.without(drafts.without(before, after), kept)
        added = drafts.without(after, before)
        for section in Section:
            texts = {claim.text for claim in removed[section]}
            # A model words its claims anew each time, so an emptied section shuts out their pages too.
            shut_out = set() if kept[section] else {claim.source for claim in removed[section]}
            draft[section] = [c for c in draft[section] if c.text not in texts and c.source not in shut_out]
            draft[section] += [c for c in added[section] if c in kept[section] and c.source in pages]
    return drafts.combine(draft, new_answers, earlier_own_words(conversation))


def _revisions(version: ProfileVersion, conversation: Conversation) -> Iterator[tuple[Draft, Draft]]:
    """The draft before and after each change that has not been undone."""
    by_id = version.profile.versions.in_bulk()
    while version.parent_id:
        parent = by_id[version.parent_id]
        if version.cause == ProfileVersion.Cause.REVISED:
            yield _updated(parent, conversation), _updated(version, conversation)
        version = parent


def _updated(version: ProfileVersion, conversation: Conversation) -> Draft:
    """The version's draft, as it would read with today's details."""
    return merging.swap_details(version.draft, version.details, conversation.details)
