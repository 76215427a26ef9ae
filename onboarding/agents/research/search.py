"""Research with Google Search. Google's terms decide who may see the answer, and for how long: see docs/gemini.md."""

import re
from collections.abc import Callable, Iterator
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from chat.models import Conversation, Message, MessageType
from chat.replies import Reply, document
from chat.turns import Turn
from core.clock import trusted_now
from core.models import Job
from onboarding import drafts, limits
from onboarding.details import DETAILS, Details, display_detail
from onboarding.gemini import calls
from onboarding.gemini.results import Result
from onboarding.models import Research, SearchMode
from onboarding.sections import Claim, Draft, Section

KEPT_FOR = timedelta(days=729)  # the daily job then removes it within Google's two years

_LINE = re.compile(r".+")
_HEADING = re.compile(r"[#* ]{0,8}([1-9])[.)][* ]{1,4}(\w+)[^.]{0,40}")


def search_for_company(job: Job, details: Details, language: str, on_text: Callable[[str], None]) -> Result:
    """Google keeps these prompts for 30 days, so they say nothing about the person. Raises NoAnswer."""
    public = [name for name, detail in DETAILS.items() if name in details and not detail.is_personal]
    company = {name: display_detail(name, str(details[name])) for name in public} | {"language": language}
    return calls.ask(
        job, calls.Purpose.RESEARCH, company, lambda gemini, prompt: gemini.stream(prompt, on_text, search=True)
    )


def show(turn: Turn, research: Research, found: Result) -> None:
    research.message_seq = turn.complete_stream(_as_reply(research, found)).seq
    research.suggestions_html = found.suggestions_html
    research.save(update_fields=["message_seq", "suggestions_html"])
    if research.search_mode == SearchMode.SHOW:
        notice = _(
            "Those search results are for you alone. I write the profile from your website and your own "
            "words, so if they show something true that is missing, tell me."
        )
        turn.say(notice)


def has_shown_results(conversation: Conversation) -> bool:
    """Results that no profile may be written from."""
    shown = conversation.researches.filter(search_mode=SearchMode.SHOW, message_seq__isnull=False)
    return calls.is_configured() and shown.exists()


def explain_results_are_not_copied(turn: Turn) -> None:
    turn.acknowledge(
        _(
            "Google's terms let me show you its search results, but not copy them into a profile. "
            "Tell me in your own words what is true, or add a page or PDF that says it."
        )
    )


def _heading_of(line: str) -> Section | None:
    """The section that a line such as "3. Products & Services" opens."""
    heading = _HEADING.fullmatch(line.strip())
    if heading and heading[2].lower() in (section := Section(int(heading[1]))).english_title.lower():
        return section
    return None


def _as_reply(research: Research, found: Result) -> Reply:
    """The answer, unchanged, with each citation after the words that it supports."""
    titles = {citation.url: citation.title for citation in found.citations}
    sources = {
        url: {"number": number, "url": url, "label": title or _("Source")}
        for number, (url, title) in enumerate(titles.items(), 1)
    }
    suggestions_url = reverse("onboarding:suggestions", args=[research.conversation_id, research.pk])
    return document(
        found.text,
        "search",
        owner_only=research.search_mode == SearchMode.SHOW,
        lines=list(_cited_lines(found, sources)),
        sources=list(sources.values()),
        unverified=not sources,
        suggestions_url=suggestions_url if found.suggestions_html else None,
    )


def _cited_lines(found: Result, sources: dict[str, drafts.Json]) -> Iterator[drafts.Json]:
    cited_at: dict[int, dict[str, drafts.Json]] = {}
    for citation in found.citations:
        end = len(found.text[: citation.end].rstrip())
        cited_at.setdefault(end, {})[citation.url] = sources[citation.url]
    for line in _LINE.finditer(found.text):
        ends = sorted({line.end(), *(end for end in cited_at if line.start() < end < line.end())})
        passages = [
            {"text": found.text[start:end], "sources": list(cited_at.get(end, {}).values())}
            for start, end in zip([line.start(), *ends], ends, strict=False)
        ]
        yield {"is_heading": _heading_of(line[0]) is not None, "passages": passages}


def merge_into(research: Research, found: Result) -> None:
    """Only what Search cites becomes a claim."""
    cited: Draft = {}
    section = None
    for line in _LINE.finditer(found.text):
        if heading := _heading_of(line[0]):
            section = heading
            continue
        for citation in found.citations:
            passage = found.text[max(citation.start, line.start()) : min(citation.end, line.end())].strip(" *-•")
            if section and passage and passage.rstrip(".") != "Unknown":
                cited.setdefault(section, []).append(Claim(passage, citation.url))
                research.source_titles[citation.url] = citation.title
    research.claims = drafts.dump(limits.trim(drafts.combine(research.draft, cited)))


def forget_old_searches(job: Job) -> None:
    old = Research.objects.filter(
        search_mode=SearchMode.SHOW, message_seq__isnull=False, created_at__lt=trusted_now() - KEPT_FOR
    )
    for pk, conversation_id, seq, language in old.values_list(
        "pk", "conversation_id", "message_seq", "conversation__language"
    ):
        assert seq
        with transaction.atomic(), translation.override(language):
            Message.objects.filter(conversation_id=conversation_id, seq=seq).update(
                type=MessageType.TEXT,
                text=_("These search results were removed after two years."),
                payload={"ends": "research_complete"},
            )
            Research.objects.filter(pk=pk).update(message_seq=None, suggestions_html="")
