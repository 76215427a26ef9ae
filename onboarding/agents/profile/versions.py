"""Every write to a profile: a new version, undo, and approval."""

from django.utils import timezone
from django.utils.translation import gettext as _

from chat.models import Conversation
from chat.replies import Reply, document
from chat.turns import Turn
from core.webhooks import publish_event
from onboarding import drafts, limits
from onboarding.agents.profile import merging
from onboarding.details import Details
from onboarding.models import Profile, ProfileVersion
from onboarding.sections import Draft, Section
from onboarding.states import State


def find_version(conversation: Conversation, which: str) -> ProfileVersion | None:
    profile = Profile.objects.filter(conversation=conversation).select_related(which).first()
    version: ProfileVersion | None = getattr(profile, which, None)
    if profile and version:
        version.profile = profile
    return version


def current_version(conversation: Conversation) -> ProfileVersion:
    version = find_version(conversation, "current")
    assert version, "Only for states that have a profile."
    return version


def approved_version(conversation: Conversation) -> ProfileVersion | None:
    return find_version(conversation, "approved")


def add_version(conversation: Conversation, draft: Draft, cause: ProfileVersion.Cause) -> ProfileVersion:
    profile, _is_new = Profile.objects.get_or_create(conversation=conversation)
    version = profile.versions.create(
        number=profile.versions.count() + 1,
        parent_id=profile.current_id,
        cause=cause,
        details=dict(conversation.details),
        claims=drafts.dump(draft),
    )
    _make_current(conversation, version)
    return version


def show(turn: Turn, version: ProfileVersion, before: ProfileVersion | None = None) -> None:
    """Puts a version up for review. It opens a new step, so that no earlier yes can approve it."""
    reply = _as_reply(version, before)
    if turn.conversation.state == State.DRAFTING:
        # In this order, since a move ends an open stream as an error.
        turn.complete_stream(reply)
        turn.move(State.REVIEWING, "profile written")
        return
    if turn.conversation.state == State.COMPLETED:
        turn.move(State.REVIEWING, "approved profile changed")
    turn.next_step()
    turn.say(reply)


def revise(turn: Turn, draft: Draft) -> bool:
    """Makes the draft the next version, with any detail that has been corrected since the last. False if refused."""
    before = current_version(turn.conversation)
    draft = merging.swap_details(draft, before.details, turn.conversation.details)
    if draft == before.draft and turn.conversation.details == before.details:
        turn.next_step()
        turn.acknowledge(_("That leaves the profile as it was."))
        return True
    try:
        version = _add_revision(turn.conversation, before, draft)
    except limits.SectionTooLarge as error:
        turn.conversation.details = dict(before.details)
        if turn.conversation.state == State.DRAFTING:
            turn.move(State.REVIEWING, "change not made")
        refuse_change(turn, error)
        return False
    show(turn, version, before)
    if changed := [str(section.label) for section in Section if before.draft[section] != draft[section]]:
        turn.acknowledge(_("I've changed %s.") % ", ".join(changed))
    return True


def refuse_change(turn: Turn, error: limits.SectionTooLarge) -> None:
    turn.refuse(_("That is too much for the profile, so I haven't changed it. %s") % error.message)


def can_undo(version: ProfileVersion) -> bool:
    """Undo never brings back a company that the person has disowned."""
    if version.parent is None:
        return False
    return version.cause == ProfileVersion.Cause.REVISED or is_same_company(version.parent.details, version.details)


def is_same_company(old: Details, new: Details) -> bool:
    """Whether research for the one would find the same as for the other."""
    names = ("company_name", "company_website", "city", "country")
    return all(str(old.get(name)).casefold() == str(new.get(name)).casefold() for name in names)


def undo(turn: Turn) -> None:
    version = current_version(turn.conversation)
    if version.parent is None:
        turn.acknowledge(_("There is no change to undo."))
        return
    if not can_undo(version):
        turn.acknowledge(_("I can't undo that: the profile before it was written for other company details."))
        return
    _make_current(turn.conversation, version.parent)
    show(turn, version.parent, before=version)
    turn.acknowledge(_("I've undone that."))


def approve(turn: Turn) -> None:
    _record_approval(current_version(turn.conversation))
    turn.move(State.COMPLETED, "profile approved")
    turn.acknowledge(_("Thank you, %s!") % turn.conversation.details["first_name"])


def choose_own_contact(turn: Turn, *, shown: bool) -> None:
    """A choice on the approved profile's page needs no second approval. Raises SectionTooLarge."""
    version = current_version(turn.conversation)
    draft = merging.set_own_contact(version.draft, version.details, shown=shown)
    if turn.conversation.state == State.COMPLETED and draft != version.draft:
        _record_approval(_add_revision(turn.conversation, version, draft))


def return_to_approved(turn: Turn) -> None:
    version = approved_version(turn.conversation)
    assert version
    _make_current(turn.conversation, version)
    turn.move(State.COMPLETED, "changes dropped")
    turn.acknowledge(_("I've dropped those changes."))


def clear_current_version(conversation: Conversation) -> None:
    """The next version starts from nothing. The earlier ones are kept."""
    Profile.objects.filter(conversation=conversation).update(current=None)


def _add_revision(conversation: Conversation, before: ProfileVersion, draft: Draft) -> ProfileVersion:
    limits.check_change(before.draft, draft)
    return add_version(conversation, draft, ProfileVersion.Cause.REVISED)


def _make_current(conversation: Conversation, version: ProfileVersion) -> None:
    conversation.details = dict(version.details)
    Profile.objects.filter(pk=version.profile_id).update(current=version, company_name=version.details["company_name"])


def _record_approval(version: ProfileVersion) -> None:
    version.approved_at = timezone.now()
    version.save(update_fields=["approved_at"])
    Profile.objects.filter(pk=version.profile_id).update(approved=version)
    conversation_id = version.profile.conversation_id
    ids = {"conversation_id": conversation_id, "profile_id": version.profile_id, "version": version.number}
    publish_event("profile.approved", ids, conversation_id=conversation_id)


def _as_reply(version: ProfileVersion, before: ProfileVersion | None) -> Reply:
    sections = version.sections
    return document(
        drafts.as_text(sections),
        "profile",
        version=version.number,
        company_name=version.details["company_name"],
        place=merging.place_of(version.details),
        sections=sections,
        changes=drafts.changes(before.draft, version.draft) if before else [],
    )
