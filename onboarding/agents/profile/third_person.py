"""A website says "we", and a profile names the company. A sentence that cannot be rewritten safely is quoted."""

import re

from django.utils.translation import gettext as _

from onboarding.sections import TOLD_BY_PERSON, Claim, Draft

_IRREGULAR = {"are": "is", "have": "has", "were": "was", "supply": "supplies", "focus": "focuses"}
_REGULAR = (
    "aim|believe|build|create|deliver|design|develop|employ|empower|export|help|make|manufacture|offer|operate"
    "|partner|produce|provide|run|sell|serve|speciali[sz]e|strive|support|work"
)
_WE = re.compile(r"\b(?:[Ww]e|[Oo]urs?|us|ourselves)\b")
_WE_DO = re.compile(
    rf"\b[Ww]e (?:(?P<regular>{_REGULAR})|(?P<past>\w+[^e\W]ed|won|began|built)"
    r"|(?P<irregular>have|supply|focus|(?:are|were)(?= (?:an?|the|one|\w+ed)\b)))\b"
)
_SECOND_VERB = re.compile(r"(?:,|&|\b(?:and|or|but)) [a-z]")  # perhaps: "we make soap and export it"
_OUR = re.compile(r"\b[Oo]ur\b")
_OUR_LIST = re.compile(r"Our ([\w ]+: .+)")


def in_third_person(draft: Draft, company_name: str) -> Draft:
    """The person's own words stay as they typed them."""
    return {
        section: [c if c.source == TOLD_BY_PERSON else Claim(rewrite(c.text, company_name), c.source) for c in claims]
        for section, claims in draft.items()
    }


def rewrite(text: str, company_name: str) -> str:
    if listed := _OUR_LIST.fullmatch(text):
        return listed[1][0].upper() + listed[1][1:]
    first = _WE.search(text)
    if not first or "“" in text or not text.endswith("."):  # headlines and names stay as they are
        return text
    if _OUR.match(text, first.start()):
        subject, rest = _("%s’s") % company_name, text[first.end() :]
    elif (action := _WE_DO.match(text, first.start())) and not _SECOND_VERB.search(text, action.end()):
        subject, rest = f"{company_name} {_singular(action)}", text[action.end() :]
    else:
        return _("“%s”") % text
    rest = re.sub(r"\bour\b", "its", rest)
    return _("“%s”") % text if _WE.search(rest) else text[: first.start()] + subject + rest


def _singular(action: re.Match[str]) -> str:
    return f"{action['regular']}s" if action["regular"] else action["past"] or _IRREGULAR[action["irregular"]]
