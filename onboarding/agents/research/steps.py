from functools import partial

from django.conf import settings
from django.utils.translation import gettext as _

from chat.live_text import LiveText
from chat.models import Conversation
from chat.replies import Reply, buttons, document, postback
from chat.turns import Turn, job_turn
from core.models import Job
from onboarding import drafts, limits
from onboarding.agents.profile.drafting import stream_sections
from onboarding.agents.profile.preserve_edits import earlier_own_words
from onboarding.agents.profile.sources import as_source_texts
from onboarding.agents.research import search
from onboarding.agents.research.added_sources import keep_added_sources
from onboarding.agents.research.interview import is_too_little, start_interview
from onboarding.agents.research.reading import OwnSite, in_background, read_own_site
from onboarding.gemini import calls
from onboarding.memory import OnboardingMemory
from onboarding.models import Research, SearchMode
from onboarding.states import State
from onboarding.website import Site, draft_from_site, passages_of, spelling_of


def start_research(turn: Turn, cause: str) -> None:
    turn.begin(State.RESEARCHING, cause)
    OnboardingMemory(turn.conversation).research_fell_short = False
    mode = settings.GEMINI_SEARCH if calls.is_configured() else SearchMode.OFF
    turn.start_work("onboarding.research_company", streams="research", mode=mode)


def research_again(turn: Turn) -> None:
    if not turn.conversation.work_id:  # else it, or a source's reading, is under way, as the prompt says
        start_research(turn, "research retried")


def skip_research(turn: Turn) -> None:
    research = Research(conversation=turn.conversation, search_mode=SearchMode.OFF)
    keep_added_sources(turn.conversation, research)
    research.save()
    start_interview(turn, found=drafts.combine(research.draft, earlier_own_words(turn.conversation)))


def report_progress(turn: Turn) -> Reply:
    if turn.conversation.work_id:
        return Reply(_("I'm researching %s now.") % turn.conversation.details["company_name"].rstrip("."))
    return buttons(
        _("The research didn't finish. How would you like to go on?"),
        postback(_("Try again"), "research_again"),
        postback(_("Answer questions instead"), "interview"),
    )


def research_company(job: Job, mode: str) -> None:
    conversation, live = Conversation.objects.get(pk=str(job.conversation_id)), LiveText(job)
    details = conversation.details
    language = conversation.language if mode == SearchMode.SHOW else "en"  # merged results are sources for the profile
    try:
        with in_background(job, partial(read_own_site, details)) as wait_for_site:
            found = None if mode == SearchMode.OFF else search.search_for_company(job, details, language, live.append)
            own = wait_for_site()
    except calls.NoAnswer:
        with job_turn(job) as turn:
            OnboardingMemory(turn.conversation).research_fell_short = True
            turn.start_work("onboarding.research_company", streams="research", mode=SearchMode.OFF)
            turn.say(_("I couldn't finish searching the web, so I'm leaving that out and going on without it."))
        return

    site, name = own.site, details["company_name"]
    research = Research(
        conversation_id=str(job.conversation_id),
        search_mode=mode,
        claims=drafts.dump(limits.trim(draft_from_site(site, name))),
        source_texts=as_source_texts(passages_of(site.pages, name)),
        logo=own.logo,
    )
    if not found:
        sections = drafts.present(research.draft, {})
        stream_sections(live, sections)
    elif mode == SearchMode.MERGE:
        search.merge_into(research, found)
    with job_turn(job) as turn:
        _respell_name(turn, site)
        keep_added_sources(turn.conversation, research)
        research.save()
        if found:
            search.show(turn, research, found)
        else:
            turn.complete_stream(document(live.text, "research", sections=sections, pages=len(site.pages)))
        _start_next_step(turn, research, own)


def _respell_name(turn: Turn, site: Site) -> None:
    """A name that was typed in lower case takes the site's capitals."""
    if (name := turn.conversation.details["company_name"]).islower():
        turn.conversation.details["company_name"] = spelling_of(name, site.pages)


def _start_next_step(turn: Turn, research: Research, own: OwnSite) -> None:
    known = drafts.combine(research.draft, earlier_own_words(turn.conversation))
    if own.problem:
        OnboardingMemory(turn.conversation).research_fell_short = True
        turn.acknowledge(own.problem)
    elif not own.site.pages:
        turn.acknowledge(_("You have no website for me to read yet."))
    elif is_too_little(known):
        turn.acknowledge(_("Your website doesn't say enough for a whole profile."))
    start_interview(turn, known)
