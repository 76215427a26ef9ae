"""Finds the company's leaders, as "Name, Role"."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from onboarding.sections import Claim
from onboarding.website.company import Company
from onboarding.website.page import Page
from onboarding.website.sentences import any_of, is_clean
from onboarding.website.topics import Topic, topic_of_label

_LEADER = any_of(
    r"(?:co-?)?founder|ceo|c[tfomi]o|cpo|chief [\w &]{2,30} officer|chief executive|(?:vice.)?president|[se]?vp"
    r"|director|chair(?:man|woman|person)?|(?:managing |founding |senior |^)partner(?![-\w]| with)"
    r"|(?<!-)owner|co-owner|proprietor|principal|head|general manager"
)
_ELSEWHERE = re.compile(
    r"\b(?:at|former|formerly|ex|previously|late|assistant|to|message|desk|from)\b|@", re.IGNORECASE
)
_DEPARTMENT = any_of(
    "sales|marketing|engineering|operations|finance|product|technology|technical|design|people|hr|strategy|business"
    "|projects?|research|legal|partner|manager|engineer|architect|lead|board"
)
_NOT_IN_A_NAME = any_of(
    "our|the|and|of|for|in|with|team|ltd|limited|inc|llc|group|company|services|solutions|profile|linkedin|years"
    "|officer|executive|experience|leadership|management|vision|mission|name|member|your|an"
    "|trusted|reliable|preferred|become"
)
_ASIDE = re.compile(r" \((?:Ex|Former)\b[^()]*\)$", re.IGNORECASE)
_NAME_WORD = re.compile(r"[^\W\d_]+(?:[.'’-][^\W\d_]*)*")
_NAME_AND_ROLE = re.compile(r"(.+?)(?:, | [-–—|] | \()(.+?)\)?")
_SAME_BLOCK = 999  # a bond deeper than any between blocks
_PARTICLES = {"van", "von", "de", "der", "da", "bin", "al"}


def leaders(pages: list[Page], company: Company) -> Iterator[Claim]:
    found = [(name, role, page.url) for page in pages for name, role in _people_on(page, company)]
    for record, url in company.records(pages):
        for person in record.children("founder") + record.children("founders"):
            found.append((person.text("name"), person.text("jobTitle") or _("Founder"), url))
        for person in record.children("employee"):
            if _is_role(person.text("jobTitle"), company):
                found.append((person.text("name"), person.text("jobTitle"), url))
    named: list[set[str]] = []
    for name, role, url in found:
        words = set(re.findall(r"\w+", name.casefold()))
        if _is_name(name, company) and not any(words <= other or other <= words for other in named):
            named.append(words)
            own_role = re.sub(rf"(?:,| of| [-–—|~]) {company.pattern}.*", "", role)
            yield Claim(f"{name}, {own_role}", url)


def _people_on(page: Page, company: Company) -> Iterator[tuple[str, str]]:
    # Anywhere else, a name with a role is more often the signature under a testimonial.
    blocks = [
        block for block in page.blocks if page.topic_of(block) in (Topic.TEAM, Topic.ABOUT) and not block.is_image
    ]
    lines = [
        (_ASIDE.sub("", line).rstrip(","), _SAME_BLOCK if index else block.bond)
        for block in blocks
        for index, line in enumerate(block.lines)
    ]
    taken = -1
    for index, (line, bond) in enumerate(lines):
        if (both := _NAME_AND_ROLE.fullmatch(line[:200])) and _is_name(both[1], company):
            if _is_role(both[2], company):
                yield both[1], both[2]
        elif _is_role(line, company):
            # The name is the neighbour on the same card. In a flat list it is the first that has no role yet.
            before = lines[index - 1][0] if index - 1 > taken else ""
            after, bond_after = lines[index + 1] if index + 1 < len(lines) else ("", -1)
            if (bond >= bond_after or bond_after == _SAME_BLOCK) and _is_name(before, company):
                taken = index
                yield before, line
            elif bond_after >= bond != _SAME_BLOCK and _is_name(after, company):
                taken = index + 1
                yield after, line


def _is_name(text: str, company: Company) -> bool:
    words = text.split()
    return (
        2 <= len(words) <= 5
        and all(_NAME_WORD.fullmatch(word) and (word[0].isupper() or word in _PARTICLES) for word in words)
        and not any(pattern.search(text) for pattern in (_LEADER, _DEPARTMENT, _NOT_IN_A_NAME))
        and is_clean(text)
        and not topic_of_label(text)
        and not re.match(company.pattern, text)
    )


def _is_role(text: str, company: Company) -> bool:
    """A leader's role in this company. "CEO, Another Firm" is not one."""
    if len(text.split()) > 8 or text.endswith(".") or not _LEADER.search(text) or _ELSEWHERE.search(text):
        return False
    parts = re.split(r"[,|·]| [-–—] |(?<=CEO) of |(?<=ounder) of ", text)
    return all(_LEADER.search(part) or _DEPARTMENT.search(part) or company.is_named_in(part) for part in parts)
