"""What the person's own PDFs, links and texts say. Each research holds them beside what it found."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from rapidfuzz import fuzz, utils

from chat.models import Conversation
from onboarding import drafts, limits
from onboarding.agents.profile import edit_commands, versions
from onboarding.agents.profile.sources import as_source_texts
from onboarding.details import Details
from onboarding.memory import NewSource, OnboardingMemory
from onboarding.models import Research
from onboarding.rendering import is_same_site
from onboarding.sections import Claim, Draft, Section
from onboarding.website import Page, draft_from_pages, passages_of

SAME_WORDS_PERCENT = 90


def draft_source(source: NewSource, page: Page, details: Details) -> Research:
    """Unsaved, and with this source alone."""
    address, name = source["address"], str(details["company_name"])
    draft, passages = draft_from_pages([page], name), passages_of([page], name)
    if _is_someone_elses(address, details):  # there, "we" and the phone number may be a newspaper's
        draft = {section: [each for each in claims if _names(each.text, name)] for section, claims in draft.items()}
        draft[Section.CONTACT] = draft[Section.ONLINE_PRESENCE] = []
        passages = [passage for passage in passages if _names(passage.text, name)]
    if "text" in source and not any(draft.values()):  # they meant it for the profile, however it reads
        draft = edit_commands.place_facts(source["text"].splitlines())
    # A link may have been redirected, and is cited as it was given.
    draft = {section: [Claim(each.text, address) for each in claims] for section, claims in draft.items()}
    text = "\n".join(as_source_texts(passages).values())
    return Research(claims=drafts.dump(draft), source_texts={address: text}, source_titles={address: source["title"]})


def _is_someone_elses(address: str, details: Details) -> bool:
    """A PDF is taken for the company's own, wherever it is kept. On a shared host, only its folder is its own."""
    link, site = urlsplit(address), str(details.get("company_website", ""))
    is_own = site and is_same_site(address, site) and link.path.startswith(urlsplit(site).path)
    return link.scheme in ("http", "https") and not link.path.lower().endswith(".pdf") and not is_own


def _names(text: str, company_name: str) -> bool:
    """By its first two words, since "Pvt Ltd" is usually left off."""
    name = " ".join(utils.default_process(company_name).split()[:2])
    return f" {name} " in f" {' '.join(utils.default_process(text).split())} "


def with_source(conversation: Conversation, added: Research) -> tuple[Research, Draft]:
    """The latest research with one more source, unsaved, and the claims that are new. It replaces one of its name."""
    latest, memory = conversation.researches.latest("pk"), OnboardingMemory(conversation)
    kept = [address for address in sources_in_use(conversation) if address not in added.source_texts]
    cited = {claim.source for claims in latest.draft.values() for claim in claims}
    research = Research(conversation=conversation, search_mode=latest.search_mode, logo=latest.logo)
    _copy(latest, research, {*cited, *latest.source_texts}.difference(memory.sources).union(kept))
    before = research.draft
    _copy(added, research, added.source_texts)
    is_replaced = any(address in sources_in_use(conversation) for address in added.source_texts)
    return research, drafts.without(research.draft, latest.draft if is_replaced else before)


def keep_added_sources(conversation: Conversation, research: Research) -> None:
    memory = OnboardingMemory(conversation)
    memory.sources = sources_in_use(conversation) or ()
    if memory.sources:
        _copy(conversation.researches.latest("pk"), research, memory.sources)


def sources_in_use(conversation: Conversation) -> list[str]:
    """Without those that went into the profile and are no longer in it, as after Undo."""
    added, version = OnboardingMemory(conversation).sources, versions.find_version(conversation, "current")
    if not version:
        return list(added)
    cited = {source for claims in version.draft.values() for claim in claims for source in claim.sources}
    return [address for address in added if address in cited or address not in version.profile.source_titles]


def _copy(origin: Research, research: Research, addresses: Collection[str]) -> None:
    draft = research.draft
    for section, claims in origin.draft.items():
        draft[section] += [each for each in claims if each.source in addresses and not _repeats(each, draft[section])]
    research.claims = drafts.dump(limits.trim(draft))
    research.source_texts |= {key: text for key, text in origin.source_texts.items() if key in addresses}
    research.source_titles |= {key: title for key, title in origin.source_titles.items() if key in addresses}


def _repeats(claim: Claim, others: list[Claim]) -> bool:
    """A brochure often has the website's sentences, a little changed."""
    return any(
        fuzz.ratio(claim.text, other.text, processor=utils.default_process) >= SAME_WORDS_PERCENT
        and re.findall(r"\d", claim.text) == re.findall(r"\d", other.text)
        for other in others
    )
