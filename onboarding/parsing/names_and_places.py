"""Read the details that are words (names, the company and places): by cue, then by position, then by mention."""

import re

from onboarding.details import Details
from onboarding.parsing import values, words
from onboarding.parsing.clauses import Clause, is_command
from onboarding.parsing.contacts import Contact
from onboarding.parsing.corrections import Correction
from onboarding.parsing.cues import Fragment, mentioned_detail, read_clause
from onboarding.parsing.fragments import place_fragments, read_answer
from onboarding.parsing.mentions import Mention, find_mentions
from onboarding.parsing.places import CITY_STATES, find_country, is_known_place, looks_like_place
from onboarding.parsing.values import Claim, Evidence

_BOTH = re.compile(r"\bboth\b|\bcity and (?:the )?country\b|\bcity.state\b", re.I)


def read_names_and_places(
    clauses: list[Clause], contacts: list[Contact], known: Details, asked: str | None, correction: Correction
) -> list[Claim]:
    clauses = [clause for clause in clauses if not is_command(clause.text) or mentioned_detail(clause.text)]
    mentions = [mention for clause in clauses if not clause.is_question for mention in find_mentions(clause.text)]
    items = _read_cues(clauses, known, asked, correction)
    if correction.is_retraction:
        asked = None
    claims = place_fragments(items, known, asked, " ".join(contact.text.lower() for contact in contacts))
    claims += _city_state_claims(clauses)
    if any(mention.text.istitle() and mention.before for mention in mentions):  # this person gives names a capital
        claims = [claim for claim in claims if not claim.value.islower() or is_known_place(claim.value)]

    given = {claim.detail for claim in claims}
    taken = {values.key(word) for claim in claims for word in claim.value.split()}
    for mention in mentions:
        if mention.context and taken.isdisjoint(map(values.key, mention.text.split())):
            found = _read_mention(mention, known, asked, correction) or _read_our_place(mention, known, given)
            claims += found if given.isdisjoint(claim.detail for claim in found) else []
    return claims


def _read_cues(
    clauses: list[Clause], known: Details, asked: str | None, correction: Correction
) -> list[Claim | Fragment]:
    items: list[Claim | Fragment] = []
    topic = None
    for clause in clauses:
        found = read_clause(clause.text, known, correction.denied or asked)
        for item in found:
            if isinstance(item, Claim):
                items.append(item._replace(evidence=Evidence.CORRECTED) if item.detail == correction.denied else item)
            elif not clause.is_question:
                items += _in_context(item.text, correction.detail_of(item.text), topic, known) or [item]
        topic = None if any(isinstance(item, Claim) for item in found) else _topic(clause.text)
    return items


def _topic(clause: str) -> str | None:
    """The detail that the next clause may give, unless this one is a name ("City Bakery") or turns to the person."""
    is_name = values.is_capitalised(clause) and " " in clause
    return None if is_name or clause.endswith(" me") else mentioned_detail(clause)


def _in_context(fragment: str, corrected: str | None, topic: str | None, known: Details) -> list[Claim]:
    """Read a fragment as the detail being corrected, or as the one that the clause before it spoke of."""
    if corrected:
        return read_answer(corrected, fragment, known, Evidence.CORRECTED)
    if topic and (topic in ("city", "country") or not is_known_place(fragment)):
        return read_answer(topic, fragment, known, Evidence.NAMED)
    return []


def _city_state_claims(clauses: list[Clause]) -> list[Claim]:
    """A city that is its own country: Singapore, "for both"."""
    if not any(_BOTH.search(clause.text) for clause in clauses):
        return []
    place = values.take_place(clauses[0].text)
    country = find_country(place)
    return [Claim("city", place), Claim("country", country)] if country and country in CITY_STATES else []


def _read_mention(mention: Mention, known: Details, asked: str | None, correction: Correction) -> list[Claim]:
    """A name inside a sentence gives the detail that is being corrected, is named beside it, or was asked for."""
    labelled = mentioned_detail(mention.context)
    # Beside other matters ("change the CEO's name to…") it is too weak to change a confirmed detail.
    is_to_the_point = all(word in words.COMMON or not word.isalpha() for word in mention.context.split())
    if labelled not in ("first_name", "last_name") and (corrected := correction.detail_of(mention.text)):
        evidence = Evidence.CORRECTED if correction.denied and is_to_the_point else Evidence.STATED
        return read_answer(corrected, mention.text, known, evidence)
    if labelled and _is_labelled_as(labelled, mention):
        return read_answer(labelled, mention.text, known, Evidence.NAMED if is_to_the_point else Evidence.HINTED)
    is_possible = mention.text not in known.values() and (asked != "country" or is_known_place(mention.text))
    if asked and is_possible and mention.is_offered_as(asked):
        return read_answer(asked, mention.text, known, Evidence.STATED if mention.is_our_place else Evidence.HINTED)
    return []


def _is_labelled_as(detail: str, mention: Mention) -> bool:
    if detail == "country":
        return bool(find_country(mention.text))
    if detail in ("company_name", "name"):  # these words come up in all kinds of talk
        return mention.is_offered_as(detail) and not is_known_place(mention.text)
    return mention.is_proper and mention.previous not in ("my", "on", "our", "your")


def _read_our_place(mention: Mention, known: Details, given: set[str]) -> list[Claim]:
    """A place that was not asked for fills a gap, and changes nothing."""
    if not mention.is_our_place or not (looks_like_place(mention.text) or "country" in given):
        return []
    return [claim for claim in values.place_claims(mention.text, Evidence.HINTED, "city") if claim.detail not in known]
