"""Finds the company's leaders, as "Name, Role"."""

import re
from collections.abc import Iterator

from onboarding.sections import Claim
from onboarding.website.blocks import SAME_BLOCK, Block, Zone, lines_of
from onboarding.website.company import Company
from onboarding.website.page import Page
from onboarding.website.topics import SURE, Kind, Topic, chance_of


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


_LEADER = _any_of(
    r"(?:co-?)?founder|ceo|c[tfomi]o|cpo|chief [\w &]{2,30} officer|chief executive|(?:vice.)?president|[se]?vp"
    r"|director|chair(?:man|woman|person)?|(?:managing |founding |senior |^)partner(?![-\w]| with)"
    r"|(?<!-)owner|co-owner|proprietor|principal|head|general manager"
)
_ELSEWHERE = re.compile(
    r"\b(?:at|former|formerly|ex|previously|late|assistant|to|message|desk|from)\b|@|\d{4} ?[-–] ?\d", re.IGNORECASE
)
_DEPARTMENT = _any_of(
    "sales|marketing|engineering|operations|finance|product|technology|technical|design|people|hr|strategy|business"
    "|projects?|research|legal|partner|manager|engineer|architect|lead|board"
)
_PROFESSIONAL = re.compile(r"(?:Dr|CA|CS|CMA|Adv|Ar|Er|Prof)\b\.? ?[A-Z]")
_NAME = r"[A-Z](?:\w{0,3}\.|\w+)(?: [A-Z](?:\w{0,2}\.(?= ?[A-Z])|\w+)){1,4}"
_LED = r"(?i:founded|started|established|led|headed)"
_LED_BY = re.compile(rf"\b(?P<verb>{_LED})\b[^.]{{0,30}}? by (?P<name>{_NAME}(?: (?:and|&) {_NAME})?)")
_ROLE_AND_NAME = re.compile(r"([\w -]+?) ?[:–-] (.+)")
_ASIDE = re.compile(r" \((?:Ex|Former)\b[^()]*\)$", re.IGNORECASE)
_NAME_WORD = re.compile(r"[^\W\d_]+(?:[.'’-][^\W\d_]*)*")
_NAME_AND_ROLE = re.compile(r"(.+?)(?:, | [-–—|] | \()(.+?)\)?")
MAX_BLOCKS = 200  # on a page
LEAST_CHANCE = 0.2  # a line beside a role is a name unless the matcher knows it for something else
_PARTICLES = {"van", "von", "de", "der", "da", "bin", "al"}


def leaders(pages: list[Page], company: Company) -> Iterator[Claim]:
    found = [(name, role, page.url) for page in pages for name, role in _people_on(page, company)]
    for record, url in company.records(pages):
        for person in record.children("founder") + record.children("founders"):
            found.append((person.text("name"), person.text("jobTitle") or "Founder", url))
        for person in record.children("employee"):
            if _is_role(person.text("jobTitle"), company):
                found.append((person.text("name"), person.text("jobTitle"), url))
    named: list[set[str]] = []
    for name, role, url in found:
        words = set(re.findall(r"\w+", name.casefold()))
        if _is_name(name, company) and not any(words <= other or other <= words for other in named):
            named.append(words)
            own_role = re.sub(rf"^(?:Our|The) |(?:,| of| [-–—|~]) {company.pattern}.*", "", role)
            yield Claim(f"{name}, {own_role}" if own_role else name, url)


def named_in(overview: list[Claim]) -> Iterator[Claim]:
    """For a site that names its leader only in passing: "Acme was started in 2019 by Mr. Rao"."""
    for claim in overview:
        if (found := _LED_BY.search(claim.text)) and chance_of(found["name"], Kind.PERSON) >= SURE:
            yield Claim(f"{found['verb'].capitalize()} by {found['name']}", claim.source)
            return


def _people_on(page: Page, company: Company) -> Iterator[tuple[str, str]]:
    # Anywhere else, a name with a role is more often the signature under a testimonial.
    blocks = [block for block in page.text_blocks if _may_name_a_leader(block)][:MAX_BLOCKS]
    lines = [(_ASIDE.sub("", line).rstrip(","), depth) for line, depth in lines_of(blocks)]
    taken = -1
    for index, (line, depth) in enumerate(lines):
        if (both := _NAME_AND_ROLE.fullmatch(line[:200])) and _is_name(both[1], company):
            if _is_role(both[2], company):
                yield both[1], both[2]
        elif (
            (both := _ROLE_AND_NAME.fullmatch(line[:200])) and _is_role(both[1], company) and _is_name(both[2], company)
        ):
            yield both[2], both[1]
        elif _is_role(line, company):
            # The name is the neighbour on the same card. In a flat list it is the first that has no role yet.
            before = lines[index - 1][0] if index - 1 > taken else ""
            after, depth_after = lines[index + 1] if index + 1 < len(lines) else ("", -1)
            if (depth >= depth_after or depth_after == SAME_BLOCK) and _is_name(before, company):
                taken = index
                yield before, line
            elif depth_after >= depth != SAME_BLOCK and _is_name(after, company):
                taken = index + 1
                yield after, line
    # A practice's doctors, accountants or advocates lead it, and give a qualification in place of a role.
    for block in blocks:
        if block.level and _PROFESSIONAL.match(block.text) and _is_name(block.text, company):
            below = next((each.lines[0] for each in block.body if not each.is_image), "")
            is_qualification = len(below.split()) <= 8 and not _PROFESSIONAL.match(below)
            yield block.text, below if is_qualification else ""


def _may_name_a_leader(block: Block) -> bool:
    if block.topic is None:
        return block.zone is Zone.FOOTER or bool(block.level and _PROFESSIONAL.match(block.text))
    return block.topic in (Topic.TEAM, Topic.ABOUT, Topic.MISSION, Topic.CONTACT)


def _is_name(text: str, company: Company) -> bool:
    words = text.split()
    return (
        2 <= len(words) <= 5
        and all(_NAME_WORD.fullmatch(word) and (word[0].isupper() or word in _PARTICLES) for word in words)
        and not any(pattern.search(text) for pattern in (_LEADER, _DEPARTMENT))
        and (bool(_PROFESSIONAL.match(text)) or chance_of(text, Kind.PERSON) >= LEAST_CHANCE)
        and not re.match(company.pattern, text)
    )


def _is_role(text: str, company: Company) -> bool:
    """A leader's role in this company. "CEO, Another Firm" is not one."""
    if len(text.split()) > 8 or text.endswith(".") or not _LEADER.search(text) or _ELSEWHERE.search(text):
        return False
    parts = re.split(r"[,|·]| [-–—] |(?<=CEO) of |(?<=ounder) of ", text)
    return all(_LEADER.search(part) or _DEPARTMENT.search(part) or company.is_named_in(part) for part in parts)
