"""Read the values that a clause introduces: "my city is Leeds", "I run Acme", "we're based in Pune"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from onboarding.details import Details
from onboarding.parsing import lexicon, values, words
from onboarding.parsing.contacts import MARKER
from onboarding.parsing.places import find_country, is_city, looks_like_place, may_stand_for_city
from onboarding.parsing.values import Claim, Evidence
from onboarding.validators import HONORIFICS

_BUSINESS = (
    r"(?:company|business|firm|start-?up|organi[sz]ation|org|brand|agency|studio|shop|store|venture|dukaan"
    r"|कंपनी|कम्पनी|दुकान|फर्म)"
)
LABELS = {
    "first_name": r"(?:first|given|fore|f) ?_?name|first(?=:)",
    "last_name": r"(?:last|family|second|sur|l) ?_?(?:name|naam)|last(?=:)|सरनेम|उपनाम",
    "company_name": rf"name of (?:the|my|our) {_BUSINESS}|(?:legal|trading|registered) name|co(?=:)"
    rf"|{_BUSINESS}(?:(?:'s| ka| का)?[ _](?:full )?(?:name|naam|नाम))?",
    "name": r"(?:full |good )?(?:name|naam|नाम)|contact person",
    "city": r"(?:city|town|location|shehe?a?r|शहर)(?: name)?|place(?=:)",
    "country": r"(?:country|desh|देश)(?: name)?",
    "phone_number": r"(?:phone|mobile|cell|contact|whatsapp) (?:number|no)|phone|mobile|number",
    "email_id": r"e-?mail(?: id| address)?",
    "company_website": r"web ?site|site|url",
}
_IS = (
    r"(?: ?[:=]|'s(?= )| (?:is|si|iz|id|to|as|hai|(?:should|will|would|must) (?:be|read|say)|has changed|changed"
    r"|called|named|spelt|spelled|actually|really|now|just|still|simply)\b)"
)
_WE_ARE = r"(?:we'?re|we are|we r|i'?m|i am|it'?s|it is)(?: (?:actually|currently|now|mainly|all|still))?"
_PHRASES = {
    "moved": r"(?:moved|shifted|relocated)(?: from(?: \w{1,20}){1,3}?|(?: our| the)? (?:office|base|hq))? to",
    "based": r"(?:based|located|situated|headquartered|registered|incorporated|operat(?:e|es|ing)|set up)"
    r" (?:in|at|out of|from)|(?:office|hq|headquarters|base)(?: is| are|:)? (?:in|at)|(?:hq|headquarters)(?: is|:)?"
    r"|out of|work from",
    "we_are_in": rf"(?:{_WE_ARE}|{_BUSINESS}(?: is)?|^is) in",
    "lives": r"(?:live|living|stay|staying) in",
    "origin": rf"(?:{_WE_ARE} )?from",
    "inside": r"in",
    "called": r"(?:we'?re|we are|it'?s|it is) (?:called|named)|(?:trad(?:e|ing)|operat(?:e|ing)|registered|known)"
    r" (?:as|under)(?: the name)?|we (?:go by|call (?:it|ourselves))|(?:rebranded|renamed)(?: it)? (?:to|as)"
    r"|by the name of|goes by|(?-i:called|named)",
    "runs": r"i (?:head|lead|manage|handle|run) (?-i:[a-z]+) (?:at|for)"
    rf"|(?:i|we) (?:now |also |currently )?(?:run|own|(?:co-?)?founded|started|manage|represent|lead|head)"
    rf"|work(?:ing)? (?:at|for)|(?<!we )work(?:ing)? with"
    rf"|i'?m (?:with|at)|i am (?:with|at)|{words.any_of(words.ROLES)} (?:at|of|@)"
    r"|on behalf of|profile (?:for|of)|(?:onboard(?:ing)?|register(?:ing)?|sign(?:ing)? up)(?: for)?",
    "call_me": r"call(?:s)? me|i go by|i(?:'m| am) (?:called|known as)|named me",
    "i_am": r"i'?m|i ?am|i ma?|my ?self|you(?:'re| are) \w+ing (?:with|to)|^this side|^mai?n?",
    "we_are": r"we'?re|we are|we r",
    "it_is": r"this is|which is|it'?s|it is|that'?s|that (?:is|would be)|(?:mine|ours) is|i (?:meant?|said)"
    r"|^(?:use|put(?: down)?|try|write|go with|make (?:it|that)|(?:it )?should be|(?:change|update) it to)",
    "at": r"at|@",
}
_PLACE_EVIDENCE = {"moved": Evidence.NAMED, "based": Evidence.STATED, "we_are_in": Evidence.STATED}
_CUE = re.compile(
    r"(?<![\w'-])(?:"
    + "|".join(f"(?P<{kind}>{phrase})(?=[ :])" for kind, phrase in _PHRASES.items())
    + "|"
    + "|".join(rf"(?P<{detail}>(?:{label})(?:{_IS}{{1,4}}|(?= )))" for detail, label in LABELS.items())
    + f")|(?P<contact>{MARKER})",
    re.I,
)
_LABEL = re.compile("|".join(rf"\b(?P<{detail}>{label})\b" for detail, label in LABELS.items()), re.I)
_HAS_VERB = re.compile(rf"{_IS}$", re.I)
_OWNER = re.compile(
    r"(?:^|\b(?:my|our|the|mera|meri|hamara|hamari|change|update|correct|set|fix) |(?:मेरा|मेरी|हमारा|हमारी) )$", re.I
)
_BUSINESS_LAST = re.compile(rf"\b(?:{_BUSINESS}|{words.any_of(words.TRADES)}|offices?|here|team)$", re.I)
_NAME_THEN_COMPANY = re.compile(rf"^(?!.*\b(?i:{words.any_of(words.ROLES)})\b)([A-Z]\w+ [A-Z]\w+) (?:of|with) ")
_HINDI_SUBJECT = (
    r"(?:(?:hum|ham|main|mai|log|hamara|hamari|mera|meri|office|company"
    r"|लोग|हमारा|हमारी|मेरा|मेरी|ऑफ़िस|ऑफिस|कंपनी|कम्पनी) ){0,3}"
)
_ANY_LABEL = "|".join(LABELS.values())

# Sentences that put the value first, turned round.
_INVERSIONS = [
    (re.compile(pattern, re.I), usual_order)
    for pattern, usual_order in (
        (rf"^(?!(?:it|this|that|here) )(.{{1,80}}?) (?:is|hai) (?:my|our|the|mera|meri) ({_ANY_LABEL})$", r"\2: \1"),
        (r"^(.{1,60}?) (?:ke )?naam se\b.*", r"called \1"),
        (
            r"^(?:mai?n? )?((?:(?!(?:is|are|to|you're) )\S{1,30} ){1,4}?)(?:here|speaking|this side|bol rah[ai])\b",
            r"I'm \1",
        ),
        (rf"^{_HINDI_SUBJECT}(.{{1,40}}?) se(?: h\w{{0,3}})?$", r"from \1"),
        (rf"^{_HINDI_SUBJECT}(.{{1,40}}?) (?:mein\b.*|me (?:h[ai]\w*|based)\b.*)", r"in \1"),
        (r"^(?:(?:we'?re|we are|an?) ){0,2}(?!we|i'?m|are)(\w{1,30})[- ]based\b(?! (?:in|at|out)).*", r"from \1"),
    )
]


class Fragment(NamedTuple):
    """Words that may be a value, with nothing to say of which detail."""

    text: str


def read_clause(clause: str, known: Details, asked: str | None) -> list[Claim | Fragment]:
    """What each cue introduces, and the fragments around them, in order."""
    for pattern, usual_order in _INVERSIONS:
        clause = pattern.sub(usual_order, clause)
    if asked == "first_name":
        clause = _NAME_THEN_COMPANY.sub(r"\1 from ", clause)
    title, _, field = clause.partition(" of ")
    if field and values.is_role(title) and values.is_department(field):  # "Head of Growth" names no company
        return [Fragment(clause)]
    cues = [cue for cue in _CUE.finditer(clause) if _is_cue(cue)]
    if not cues:
        return [Fragment(clause)]
    opening = clause[: cues[0].start()].strip()
    found: list[Claim | Fragment] = [Fragment(opening)] if _stands_alone(opening, cues[0].lastgroup) else []
    for cue, end in zip(cues, [*(cue.start() for cue in cues[1:]), len(clause)], strict=True):
        kind, text = str(cue.lastgroup), clause[cue.end() : end].strip(" :")
        before = clause[max(0, cue.start() - 30) : cue.start()]
        if kind == "company_name" and "company_name" in known and _is_talk(cue[0], text):
            continue
        if kind in LABELS:
            is_generic = kind == "name" and asked in ("company_name", "city") and "my" not in before.lower()
            found += read_value(str(asked) if is_generic else kind, text, Evidence.NAMED, known)
        elif kind not in ("inside", "origin", "at") or _follows_subject(before, bool(found), asked):
            found += _read_phrase(kind, text, known, asked)
    return found


def read_value(detail: str, text: str, evidence: Evidence, known: Details) -> list[Claim]:
    """The value at the start of a text that is meant to give this detail."""
    labelled = evidence >= Evidence.NAMED
    if detail == "company_name":
        company = values.take_company(text, labelled=labelled)
        return [Claim(detail, company, evidence)] if company else []
    if detail in ("city", "country"):
        place = text if detail == "country" and find_country(text, expected=True) else values.take_place(text)
        is_one_of_several = text[len(place) :].startswith((" and ", " or ", " & "))
        is_one_place = place and not is_one_of_several and not values.is_company(place)
        return values.place_claims(place, evidence, detail) if is_one_place else []
    if detail not in ("name", "first_name", "last_name"):
        return [Claim(detail, text, evidence)] if _is_attempt(detail, text) else []
    name = values.take_name(text, labelled=labelled)
    if detail == "name":
        return values.name_claims(name, evidence)
    if detail == "last_name":
        name = _without_first_name(name, known)
    return [Claim(detail, name, evidence)] if name else []


def mentioned_detail(clause: str) -> str | None:
    """The one detail that a clause talks about, as "you have the wrong city" does."""
    details = {label.lastgroup for label in _LABEL.finditer(clause)}
    return details.pop() if len(details) == 1 else None


def _is_cue(cue: re.Match[str]) -> bool:
    """Tell labels and phrases from the same words inside a name: "Mexico City", "City Bakery", "Made In Pune"."""
    previous = cue.string[max(0, cue.start() - 30) : cue.start()].strip().rpartition(" ")[2]
    if (
        cue.lastgroup == "inside"
        and previous.istitle()
        and lexicon.is_verb(previous)
        and cue.start() > len(previous) + 1
    ):
        return False
    if cue.lastgroup not in LABELS:
        return not (cue.start() and cue[0].istitle() and cue[0].replace(" ", "").isalpha())
    is_owned = bool(_OWNER.search(cue.string[max(0, cue.start() - 10) : cue.start()]))
    if cue.lastgroup == "name":  # anything may have a name
        return is_owned
    if cue[0].endswith(":") or ("name" in cue[0].lower() and not (previous == "is" and cue[0].istitle())):
        return True
    if _HAS_VERB.search(cue[0]):
        return is_owned or cue[0][0].islower()
    following = cue.string[cue.end() : cue.end() + 60].strip()
    if is_owned and (is_city(following) or find_country(following)):
        return True
    return cue[0] == cue[0].lower() and (is_owned or not values.is_common(following.partition(" ")[0]))


def _is_talk(label: str, text: str) -> bool:
    """As in "the company is profitable" and "change the company description"."""
    return text.partition(" ")[0].islower() and "name" not in label.lower()


def _stands_alone(opening: str, next_cue: str | None) -> bool:
    """Whether the words before a clause's first cue are a value, as in "Asha Rao from Acme"."""
    is_name = opening in (values.take_name(opening), values.take_company(opening))
    return values.is_capitalised(opening) or (bool(opening) and is_name and next_cue in ("origin", "based", "contact"))


def _follows_subject(before: str, follows_value: bool, asked: str | None) -> bool:
    """Whether "in" or "from" places the person or their company, unlike in "I read about you in London"."""
    return follows_value or not before or asked in ("city", "country") or bool(_BUSINESS_LAST.search(before.strip()))


def _read_phrase(kind: str, text: str, known: Details, asked: str | None) -> Sequence[Claim | Fragment]:
    if kind in ("contact", "it_is"):
        return [Fragment(text)] if text and (kind == "it_is" or values.is_capitalised(text)) else []
    if kind in ("called", "runs", "at", "we_are"):
        return _read_company(kind, text, known, asked)
    if kind in ("call_me", "i_am"):
        name = values.take_name(text)
        if values.is_company(name) and ("first_name" in known or asked == "company_name"):
            return [Fragment(name)]
        is_description = values.is_role(name) or (
            name.islower() and asked not in ("first_name", None) and not values.is_unknown(name)
        )
        may_be_surname = "first_name" in known and " " not in name and (kind == "i_am" or asked == "last_name")
        if is_description or may_be_surname:
            return [Fragment(name)] if name.istitle() else []
        return values.name_claims(name, Evidence.STATED if kind == "call_me" else Evidence.HINTED)
    return _read_place(kind, text, known, asked)


def _read_company(kind: str, text: str, known: Details, asked: str | None) -> Sequence[Claim | Fragment]:
    company = values.take_company(text, labelled=kind == "called")
    if not company or values.is_department(company) or (kind == "at" and values.is_street(company)):
        return []
    if is_city(company) or find_country(company):
        return [Fragment(company)]
    name, _, town = company.rpartition(" ")
    if kind == "runs" and values.is_company(name) and values.is_town_after_company(town):
        return [Claim("company_name", name), Fragment(town)]
    is_clear = values.is_company(company) or kind == "called" or asked == "company_name"
    if is_clear or (
        (values.is_capitalised(company) or (kind == "runs" and values.is_unknown(company)))
        and "company_name" not in known
    ):
        return [Claim("company_name", company)]
    return []


def _read_place(kind: str, text: str, known: Details, asked: str | None) -> list[Claim] | list[Fragment]:
    if may_stand_for_city(text) and (kind == "inside" or asked == "country"):  # "Margao in Goa"
        return [Fragment(text)]
    expected = "country" if asked == "country" and find_country(text, expected=True) else "city"
    claims = read_value(expected, text, _PLACE_EVIDENCE.get(kind, Evidence.HINTED), known)
    if asked != "city" and (country := find_country(values.take_place(text))):
        claims = [Claim("country", country, claim.evidence) for claim in claims]
    company = values.take_company(text)
    if kind == "origin" and values.is_company(company):
        return [Claim("company_name", company)]
    if all(claim.detail == "country" or is_city(claim.value) for claim in claims) and claims:
        return claims
    if kind == "origin" and asked != "city" and not looks_like_place(company):
        return [Fragment(company)]
    is_place = asked == "city" or kind in ("moved", "based") or values.is_capitalised(values.take_place(text))
    return claims if is_place and not values.is_street(values.take_place(text)) else []


def _without_first_name(name: str, known: Details) -> str:
    """People answer "And your last name?" with their whole name, or their title and surname."""
    parts = name.split()
    if len(parts) > 1 and (parts[0].lower() == str(known.get("first_name")).lower() or HONORIFICS.match(name)):
        return " ".join(parts[1:])
    return name


def _is_attempt(detail: str, text: str) -> bool:
    """Whether this was meant as a contact, though it does not have the shape of one."""
    if detail == "phone_number":
        return text.lstrip("+").replace(" ", "").isdigit()
    return " " not in text and "." in text
