from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event

from django.conf import settings
from django.utils.translation import gettext as _

from chat.live_text import LiveText
from chat.models import Conversation
from chat.replies import Reply, buttons, document, postback
from chat.turns import Turn, job_turn
from core.jobs import renew_lease
from core.models import Job
from onboarding import drafts, limits
from onboarding.agents.profile.drafting import start_drafting, stream_sections
from onboarding.agents.profile.preserve_edits import earlier_own_words
from onboarding.agents.research import search
from onboarding.agents.research.interview import is_too_little, start_interview
from onboarding.details import Details
from onboarding.gemini import calls
from onboarding.memory import OnboardingMemory
from onboarding.models import Research, SearchMode
from onboarding.states import State
from onboarding.website import Site, draft_from_site, read_website

STOP_CHECK_S = 0.5


def start_research(turn: Turn, cause: str) -> None:
    turn.begin(State.RESEARCHING, cause)
    OnboardingMemory(turn.conversation).research_fell_short = False
    mode = settings.GEMINI_SEARCH if calls.is_configured() else SearchMode.OFF
    turn.start_work("onboarding.research_company", streams="research", mode=mode)


def research_again(turn: Turn) -> None:
    if not turn.conversation.work_id:  # else it is under way, as the prompt says
        start_research(turn, "research retried")


def skip_research(turn: Turn) -> None:
    Research.objects.create(conversation=turn.conversation, search_mode=SearchMode.OFF)
    start_interview(turn, found=earlier_own_words(turn.conversation))


def report_progress(turn: Turn) -> Reply:
    if turn.conversation.work_id:
        return Reply(_("I'm researching %s now.") % turn.conversation.details["company_name"].rstrip("."))
    return buttons(
        _("The research didn't finish. How would you like to go on?"),
        postback(_("Try again"), "research_again"),
        postback(_("Answer questions instead"), "interview"),
    )


def research_company(job: Job, mode: str) -> None:
    details, live = Conversation.objects.get(pk=str(job.conversation_id)).details, LiveText(job)
    try:
        with _reading_site(job, details) as wait_for_site:
            found = None if mode == SearchMode.OFF else search.search_for_company(job, details, live.append)
            site = wait_for_site()
    except calls.NoAnswer:
        with job_turn(job) as turn:
            OnboardingMemory(turn.conversation).research_fell_short = True
            turn.start_work("onboarding.research_company", streams="research", mode=SearchMode.OFF)
            turn.say(_("I couldn't finish searching the web, so I'm leaving that out and going on without it."))
        return

    research = Research(
        conversation_id=str(job.conversation_id),
        search_mode=mode,
        claims=drafts.dump(limits.trim(draft_from_site(site, details["company_name"]))),
        source_texts={page.url: page.text for page in site.pages},
    )
    if not found:
        sections = drafts.present(research.draft, {})
        stream_sections(live, sections)
    elif mode == SearchMode.MERGE:
        search.merge_into(research, found)
    with job_turn(job) as turn:
        research.save()
        if found:
            search.show(turn, research, found)
        else:
            turn.complete_stream(document(live.text, "research", sections=sections, pages=len(site.pages)))
        _start_next_step(turn, research, site)


@contextmanager
def _reading_site(job: Job, details: Details) -> Iterator[Callable[[], Site]]:
    """Reads the website in another thread, until the block is left."""
    if "company_website" not in details:
        yield Site
        return
    reader, stop = ThreadPoolExecutor(1), Event()
    reading = reader.submit(read_website, str(details["company_website"]), stop=stop)
    reader.shutdown(wait=False)  # so that Stop need not wait for a slow site

    def wait_for_site() -> Site:
        while wait([reading], STOP_CHECK_S).not_done:
            renew_lease(job)  # raises JobLost after Stop
        return reading.result()

    try:
        yield wait_for_site
    finally:
        stop.set()


def _start_next_step(turn: Turn, research: Research, site: Site) -> None:
    known = drafts.combine(research.draft, earlier_own_words(turn.conversation))
    is_thin = is_too_little(known)
    if site.problem:
        OnboardingMemory(turn.conversation).research_fell_short = True
        turn.acknowledge(str(site.problem.label))
    elif not site.pages:
        turn.acknowledge(_("You have no website for me to read yet."))
    elif is_thin:
        turn.acknowledge(_("Your website doesn't say enough for a whole profile."))
    if is_thin:
        start_interview(turn, known)
    else:
        start_drafting(turn, "research complete")
