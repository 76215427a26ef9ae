"""The slow work on a profile: writing it, and having Gemini revise it."""

from typing import Any

from django.utils.translation import gettext as _

from chat.live_text import LiveText
from chat.models import Conversation
from chat.replies import Reply, buttons, postback
from chat.turns import Turn, job_turn, open_turn
from core.models import Job
from onboarding import drafts, limits
from onboarding.agents.profile import brief, edit_commands, gemini_reviser, gemini_writer, merging, versions
from onboarding.agents.profile.editor import offer_editor_for
from onboarding.agents.profile.preserve_edits import with_earlier_changes
from onboarding.gemini import calls
from onboarding.memory import OnboardingMemory
from onboarding.models import ProfileVersion, Research
from onboarding.sections import Draft, Section
from onboarding.states import State


def start_drafting(turn: Turn, cause: str) -> None:
    turn.begin(State.DRAFTING, cause)
    OnboardingMemory(turn.conversation).revising = False
    turn.start_work("onboarding.write_profile", streams="profile")


def draft_again(turn: Turn) -> None:
    if not turn.conversation.work_id:  # else it is under way, as the prompt says
        start_drafting(turn, "writing retried")


def is_revising(conversation: Conversation) -> bool:
    return conversation.state == State.DRAFTING and OnboardingMemory(conversation).revising


def keep_fact(turn: Turn, fact: str) -> None:
    """For the profile that is yet to be written."""
    memory = OnboardingMemory(turn.conversation)
    if is_revising(turn.conversation):
        put_off_change(turn)
        return
    facts = [*memory.facts, edit_commands.words_to_add(fact) or fact]
    try:
        limits.check_lines(drafts.texts(edit_commands.place_facts(facts)))
    except limits.SectionTooLarge as error:
        versions.refuse_change(turn, error)
    else:
        memory.facts = facts
        turn.acknowledge(_("Thanks, I'll put that in your profile."))


def put_off_change(turn: Turn) -> None:
    turn.acknowledge(_("Tell me that again once you see the profile, and we'll change it."))


def start_revising(turn: Turn, request: str) -> None:
    turn.move(State.DRAFTING, "change requested")
    memory = OnboardingMemory(turn.conversation)
    memory.revising, memory.request = True, request
    turn.start_work("onboarding.revise_profile", streams="profile")


def report_progress(turn: Turn) -> Reply:
    if not turn.conversation.work_id:
        return buttons(_("The profile isn't written yet."), postback(_("Try again"), "draft_again"))
    if OnboardingMemory(turn.conversation).revising:
        return Reply(_("I'm making that change now."))
    return Reply(_("I'm writing your profile now."))


def return_to_review_if_revising(turn: Turn) -> None:
    if is_revising(turn.conversation):
        turn.move(State.REVIEWING, "change not made")
        version = versions.current_version(turn.conversation)
        if version.details != turn.conversation.details:  # one was corrected meanwhile
            versions.revise(turn, version.draft)


def report_failure(job: Job, **arguments: Any) -> None:
    assert job.conversation_id
    with open_turn(job.conversation_id) as turn:
        if turn.conversation.work_id == job.pk:
            turn.stop_work()
            turn.next_step()
            turn.say(_("Sorry, something went wrong on our side. Your details are safe."))
            return_to_review_if_revising(turn)


def write_profile(job: Job) -> None:
    conversation = Conversation.objects.get(pk=str(job.conversation_id))
    research = conversation.researches.latest("pk")
    answers = merging.from_answers(OnboardingMemory(conversation).answers)
    live = LiveText(job)
    draft, gemini_failed = drafts.combine(research.draft, answers), False
    if calls.is_configured() and any(draft.values()):
        try:
            draft = gemini_writer.write_with_gemini(job, conversation, research, live)
        except calls.NoAnswer:
            gemini_failed = True
    if not live.text:
        stream_sections(live, drafts.present(_finish(conversation, draft, research), research.source_titles))

    with job_turn(job) as turn:  # the person may have corrected a detail or added a fact meanwhile
        draft, memory = _finish(turn.conversation, draft, research), OnboardingMemory(turn.conversation)
        version = versions.add_version(turn.conversation, draft, ProfileVersion.Cause.DRAFTED)
        version.profile.source_titles |= research.source_titles
        version.profile.save(update_fields=["source_titles"])
        versions.show(turn, version)
        memory.answers, memory.facts = {}, ()  # from here on they are claims, which the person can edit
        if gemini_failed:
            turn.acknowledge(_("I couldn't polish the wording this time, so this is in your sources' own words."))


def stream_sections(live: LiveText, sections: list[drafts.Json]) -> None:
    for count in range(1, len(sections) + 1):
        live.replace(drafts.as_text(sections[:count]))


def _finish(conversation: Conversation, draft: Draft, research: Research) -> Draft:
    details, memory = conversation.details, OnboardingMemory(conversation)
    draft = merging.set_own_contact(draft, details, shown=False)
    draft = drafts.combine(draft, edit_commands.place_facts(memory.facts))
    if memory.brief:
        draft = brief.shorten(draft, list(Section))
    return limits.trim(with_earlier_changes(merging.with_details(draft, details), conversation, research.source_texts))


def revise_profile(job: Job) -> None:
    conversation = Conversation.objects.get(pk=str(job.conversation_id))
    request, version = OnboardingMemory(conversation).request, versions.current_version(conversation)
    try:
        revision = gemini_reviser.revise_with_gemini(job, version, conversation.researches.latest("pk"), request)
    except (calls.NoAnswer, limits.SectionTooLarge):
        revision = gemini_reviser.Revision(version.draft)
    with job_turn(job) as turn:
        if revision.draft == version.draft:
            return_to_review_if_revising(turn)
            offer_editor_for(turn, request)
        else:
            versions.revise(turn, revision.draft)
        for note in revision.notes():
            turn.acknowledge(note)
