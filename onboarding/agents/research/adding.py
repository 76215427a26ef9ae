"""The person adds a PDF, a link or their own text. The state stays as it is while a job reads it."""

from datetime import timedelta
from functools import partial
from threading import Event
from urllib.parse import urlsplit
from zlib import crc32

from django.utils.text import Truncator, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from chat.masking import mask_identifiers
from chat.memory import ChatMemory
from chat.models import Conversation
from chat.replies import Reply, form, postback
from chat.turns import Turn, job_turn
from chat.understanding.meanings import Kind, Meaning
from core.files import read_file
from core.limits import RateLimit
from core.models import Job
from onboarding.agents.profile.drafting import start_drafting
from onboarding.agents.research.added_sources import draft_source, sources_in_use, with_source
from onboarding.agents.research.interview import ask_only
from onboarding.agents.research.reading import in_background
from onboarding.files import PdfProblem, mark_up, read_pdf
from onboarding.forms import SourceForm
from onboarding.labels import SourceLabel, translate_source
from onboarding.limits import MAX_SOURCES
from onboarding.memory import NewSource, OnboardingMemory
from onboarding.models import Research, Upload
from onboarding.rendering import SiteRenderer
from onboarding.sections import Section
from onboarding.states import TAKING_SOURCES, State
from onboarding.uploads import delete_uploads
from onboarding.validators import clean_website
from onboarding.website import Page, Problem, parse_text, read_link

SOURCES = RateLimit("sources", 40, per=timedelta(hours=1))
PASTED_WORDS = 25  # so many, typed under the open form, were meant for it

REASONS: dict[PdfProblem | Problem | None, StrOrPromise] = {
    PdfProblem.DAMAGED: gettext_lazy("The file seems to be damaged."),
    PdfProblem.LOCKED: gettext_lazy("It needs a password."),
    PdfProblem.TOO_LONG: gettext_lazy("It has more than 100 pages."),
    PdfProblem.NO_TEXT: gettext_lazy("It has no text that I can copy, as with a scan or a design saved as pictures."),
    Problem.PRIVATE_ADDRESS: gettext_lazy("It isn't on the public internet."),
    Problem.FORBIDDEN_BY_ROBOTS: gettext_lazy("That site doesn't let automated readers in."),
    Problem.BLOCKED: gettext_lazy("That site doesn't let automated readers in."),
    Problem.TOO_LARGE: gettext_lazy("It is too large."),
    Problem.NO_TEXT: gettext_lazy("I found no text there. It may need JavaScript or a login."),
}


class Unreadable(Exception):
    def __init__(self, problem: PdfProblem | Problem | None) -> None:
        self.reason: StrOrPromise = REASONS.get(problem, gettext_lazy("I couldn't reach it."))


def read_plain(conversation: Conversation, text: str) -> list[Meaning]:
    """A link on its own, unless it may be the company's website; or what is pasted while the form is open."""
    if conversation.state not in TAKING_SOURCES or conversation.asking:
        return []
    is_open, words = "leave_source" in ChatMemory(conversation).offered, text.split()
    if len(words) == 1 and (link := _link_in(text)):
        has_site = "company_website" in conversation.details and not OnboardingMemory(conversation).research_fell_short
        path = urlsplit(link).path.strip("/")
        if is_open or path.lower().endswith(".pdf") or (path and has_site):
            return [Meaning(Kind.ACTION, "add_source", {"link": link})]
    return [Meaning(Kind.ACTION, "add_source", {"own_text": text})] if is_open and len(words) >= PASTED_WORDS else []


def _link_in(text: str) -> str | None:
    for word in text.split():
        link = word.strip(".,;!?()<>\"'")
        if (site := clean_website(link)) and not urlsplit(site).netloc.endswith(".pdf"):  # that is a file's name
            return link if "://" in link else f"https://{link}"
    return None


def open_source(turn: Turn, words: str = "") -> None:
    """A link among the words is read at once."""
    if (given := SourceForm(turn.conversation, {"link": _link_in(words) or ""})).is_valid():
        add_source(turn, given)
    else:
        text = _("Give me a PDF, a link or your own text, and I'll add what it says about your company.")
        turn.offer(form(text, "add_source", postback(_("Not now"), "leave_source")))


def add_source(turn: Turn, given: SourceForm) -> None:
    conversation, memory = turn.conversation, OnboardingMemory(turn.conversation)
    if conversation.work_id:
        turn.refuse(_("I read one source at a time, so please send that again in a moment."))
    elif len(sources_in_use(conversation)) >= MAX_SOURCES:
        turn.refuse(_("A profile takes up to %d added sources. You can still edit a section.") % MAX_SOURCES)
    else:
        SOURCES.spend(conversation.pk)
        turn.next_step()
        turn.start_work("onboarding.read_source", streams="research")
        memory.new_source, memory.new_source_job = _source_from(given), conversation.work_id or 0


def _source_from(given: SourceForm) -> NewSource:
    if given.upload:
        name = str(given.describe())
        return {"address": f"pdf:{name}", "title": name, "upload_id": given.upload.pk}
    if link := given.cleaned_data["link"]:
        return {"address": link, "title": Truncator(link.partition("://")[2].removeprefix("www.")).chars(80)}
    text = given.cleaned_data["own_text"]
    checksum = crc32(text.encode(errors="replace"))
    return {"address": f"text:{checksum:08x}", "title": SourceLabel.OWN_TEXT.value, "text": text}


def _title(source: NewSource) -> str:
    return translate_source(source["title"])


def report_reading(turn: Turn) -> Reply | None:
    """Stands in for the step's prompt while a source is read. Says so if Stop or a later step has cut that short."""
    memory = OnboardingMemory(turn.conversation)
    if not (source := memory.new_source):
        return None
    if turn.conversation.work_id == memory.new_source_job:
        return Reply(_("I'm reading it now."))
    memory.new_source = None
    turn.acknowledge(_("I didn't finish reading “%s”, so I haven't used it.") % _title(source))
    return None


def read_source(job: Job) -> None:
    conversation = Conversation.objects.get(pk=str(job.conversation_id))
    if not (source := OnboardingMemory(conversation).new_source):
        return
    uploads = list(Upload.objects.filter(pk=source.get("upload_id", 0)))
    try:
        with in_background(job, partial(_read, source, uploads)) as wait_for_page:
            added = draft_source(source, wait_for_page(), conversation.details)
    except Unreadable as error:
        with job_turn(job) as turn:
            _finish(
                turn, _("I couldn't read “%s”.") % _title(source), error.reason, _("You can paste its text instead.")
            )
    else:
        with job_turn(job) as turn:
            _use_source(turn, source, added)
    delete_uploads(uploads)


def _read(source: NewSource, uploads: list[Upload], stop: Event) -> Page:
    address = source["address"]
    if "text" in source:
        return parse_text(address, mark_up(source["text"]))
    if "upload_id" in source:
        if not uploads:  # it waited so long that it was deleted
            raise Unreadable(None)
        return _page_from_pdf(address, read_file(uploads[0].file))
    site = read_link(address, stop=stop, render=SiteRenderer(stop))
    if site.pdf:
        return _page_from_pdf(address, site.pdf)
    if not site.pages:
        raise Unreadable(site.problem)
    return site.pages[0]


def _page_from_pdf(address: str, content: bytes) -> Page:
    if isinstance(text := read_pdf(content), PdfProblem):
        raise Unreadable(text)
    return parse_text(address, mask_identifiers(text))


def _use_source(turn: Turn, source: NewSource, added: Research) -> None:
    conversation, memory = turn.conversation, OnboardingMemory(turn.conversation)
    if not any(added.draft.values()):
        nothing = _("I couldn't pick out any facts about your company in “%s”.") % _title(source)
        _finish(turn, nothing, _("You can type or paste what matters instead."))
        return
    research, new = with_source(conversation, added)
    if not (sections := [str(section.label) for section, claims in new.items() if claims]):
        _finish(turn, _("I found nothing new about your company in “%s”.") % _title(source))
        return
    research.save()
    memory.sources = list(dict.fromkeys([*sources_in_use(conversation), source["address"]]))
    found = {"source": _title(source), "sections": get_text_list(sections, _("and"))}
    _finish(turn, _("“%(source)s” adds to %(sections)s.") % found)
    if conversation.state == State.INTERVIEWING:
        ask_only(turn, [number for number in memory.questions if not research.draft[Section(number)]])
    else:
        start_drafting(turn, "source added")


def _finish(turn: Turn, *sentences: StrOrPromise) -> None:
    OnboardingMemory(turn.conversation).new_source = None
    turn.complete_stream(Reply(" ".join(map(str, sentences))))
    turn.next_step()
