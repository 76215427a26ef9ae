"""The slow work on a profile: writing it, and having Gemini revise it."""

from typing import Any

from django.utils.translation import gettext as _

from chat.live_text import LiveText
from chat.models import Conversation
from chat.replies import Reply, buttons, postback
from chat.turns import Turn, job_turn, open_turn
from core.jobs import Queue, job
from core.models import Job
from onboarding import drafts, limits
from onboarding.agents.profile import merging, versions, writing
from onboarding.agents.profile.carrying import with_earlier_changes
from onboarding.agents.profile.editor import offer_editor_for
from onboarding.agents.profile.voice import in_third_person
from onboarding.gemini import calls
from onboarding.models import Profile, ProfileVersion, Research
from onboarding.sections import Draft, Section
from onboarding.states import State


def start_drafting(turn: Turn, cause: str) -> None:
    turn.begin(State.DRAFTING, cause)
    turn.conversation.memory["revising"] = False
    turn.start_work(write_profile, streams="profile")


def start_revising(turn: Turn, request: str) -> None:
    turn.move(State.DRAFTING, "change requested")
    turn.conversation.memory["revising"] = True
    turn.conversation.memory["request"] = request  # here, because a job's arguments hold no one's words
    turn.start_work(revise_profile, streams="profile")


def report_progress(turn: Turn) -> Reply:
    if not turn.conversation.work_id:
        return buttons(_("The profile isn't written yet."), postback(_("Try again"), "draft_again"))
    if turn.conversation.memory["revising"]:
        return Reply(_("I'm making that change now."))
    return Reply(_("I'm writing your profile now."))


def return_to_review_if_revising(turn: Turn) -> None:
    if turn.conversation.state == State.DRAFTING and turn.conversation.memory["revising"]:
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


@job("onboarding.write_profile", queue=Queue.RESEARCH, max_attempts=3, on_failure=report_failure)
def write_profile(job: Job) -> None:
    conversation = Conversation.objects.get(pk=str(job.conversation_id))
    research = conversation.researches.latest("pk")
    answers = merging.from_answers(conversation.memory.get("answers", {}))
    live = LiveText(job)
    draft, gemini_failed = drafts.combine(research.draft, answers), False
    if calls.is_configured() and any(draft.values()):
        try:
            draft = writing.write_with_gemini(job, conversation, research, draft, live)
        except calls.NoAnswer:
            gemini_failed = True
    if not live.text:
        stream_sections(live, drafts.present(_finish(conversation, draft, research), research.source_titles))

    with job_turn(job) as turn:  # the person may have corrected a detail meanwhile
        _keep_source_titles(turn.conversation, research)
        draft = _finish(turn.conversation, draft, research)
        versions.show(turn, versions.add_version(turn.conversation, draft, ProfileVersion.Cause.DRAFTED))
        turn.conversation.memory.pop("answers", None)  # from here on they are claims, which the person can edit
        if gemini_failed:
            turn.acknowledge(_("I couldn't polish the wording this time, so this is in your sources' own words."))


def stream_sections(live: LiveText, sections: list[drafts.Json]) -> None:
    for count in range(1, len(sections) + 1):
        live.replace(drafts.as_text(sections[:count]))


def _finish(conversation: Conversation, draft: Draft, research: Research) -> Draft:
    details = conversation.details
    draft = in_third_person(merging.set_own_contact(draft, details, shown=False), details["company_name"])
    if conversation.memory.get("brief"):
        draft = merging.shorten(draft, list(Section))
    return limits.trim(with_earlier_changes(merging.with_details(draft, details), conversation, research.source_texts))


def _keep_source_titles(conversation: Conversation, research: Research) -> None:
    profile, _is_new = Profile.objects.get_or_create(conversation=conversation)
    profile.source_titles |= research.source_titles
    profile.save(update_fields=["source_titles"])


@job("onboarding.revise_profile", queue=Queue.RESEARCH, max_attempts=3, on_failure=report_failure)
def revise_profile(job: Job) -> None:
    conversation = Conversation.objects.get(pk=str(job.conversation_id))
    request, version = conversation.memory["request"], versions.current_version(conversation)
    try:
        draft = writing.revise_with_gemini(job, version, conversation.researches.latest("pk"), request)
    except (calls.NoAnswer, limits.SectionTooLarge):
        draft = version.draft
    with job_turn(job) as turn:
        if draft == version.draft:
            return_to_review_if_revising(turn)
            offer_editor_for(turn, request)
        else:
            versions.revise(turn, draft)
