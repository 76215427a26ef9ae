"""What staff should look at before they decide. A flag decides nothing, and nobody but staff sees one."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from bgv.checks.comparing import MAJOR_DATE_DAYS, SAME_DATE_DAYS, words_of
from bgv.checks.domains import domain_of, imitated_domain, imitates_name, is_disposable, is_free
from bgv.models import Attachment, Check, Document, Evidence, FakeUniversity, Source, Task
from bgv.names import is_same_name
from core.languages import in_english

SAME_UNIVERSITY = 92  # of 100
DAYS_A_MONTH = 30.44
MOST_NAMESAKES = 5


@in_english()  # also in the candidate's turn, since sources' answers are compared with English labels
def flags_for(check: Check, evidence: Sequence[Evidence]) -> list[str]:
    flags = [
        *contact_flags(check, evidence),
        *remark_flags(check, evidence),
        *check.type.flags(check),
        *other_name_flags(check.task),
    ]
    if any(each.from_candidates_browser for each in evidence):
        flags.insert(0, _("The source's answer was sent from the candidate's own browser."))
    return list(dict.fromkeys(flags))


def claim_is_flagged(check: Check) -> bool:
    """For a check that others decide. A flag on the whole task counts only for its first check, to be raised once."""
    is_first = check.slot == check.task.slots[0]
    return any(
        chain(contact_flags(check, []), check.type.flags(check), other_name_flags(check.task) if is_first else ())
    )


def contact_flags(check: Check, evidence: Sequence[Evidence]) -> Iterator[str]:
    """About the addresses that answered, and the one that the candidate gave. Staff confirmed the directory's."""
    addresses = [each.given_by.get("email") for each in evidence if each.vouched_by != Evidence.VouchedBy.DIRECTORY]
    contact = check.type.contact(check)
    if contact and not contact.source_id:
        addresses.append(contact.email)
    read_once = cache(directory_domains)
    for address in dict.fromkeys(filter(None, addresses)):
        if flag := address_flag(check, address, contact.name if contact else "", read_once):
            yield flag


def directory_domains() -> set[str]:
    return {domain_of(each) for each in Source.objects.values_list("email", flat=True)}


def address_flag(
    check: Check, address: str, organisation: str, domains: Callable[[], set[str]] = directory_domains
) -> str:
    domain, values = domain_of(address), {"address": address, "organisation": organisation}
    if address.casefold() == check.task.email.casefold():
        return _("%(address)s is the candidate's own address.") % values
    if is_disposable(domain):
        return _("%(address)s is a throwaway address.") % values
    if check.type.source_kind not in Source.Kind.values:  # a person may well answer from a private address
        return ""
    if is_free(domain):
        return _("%(address)s is a free mail address, which anyone can open.") % values
    known = domains()
    if imitated := imitated_domain(domain, known):
        return _("%(address)s looks like the directory's %(domain)s, but is not.") % (values | {"domain": imitated})
    if domain not in known and imitates_name(domain, organisation):
        return _("%(address)s may only imitate the domain of %(organisation)s.") % values
    return ""


def remark_flags(check: Check, evidence: Sequence[Evidence]) -> Iterator[str]:
    """A source can confirm every detail and still say something that matters, which no comparison would notice."""
    questions = {str(each.label): each for each in check.type.source_questions}
    for each in evidence:
        answers = each.remarks | each.confidential if each.is_from_source else {}
        for label, answer in answers.items():
            question = questions.get(label)
            if not (question and question.choices):
                yield _("The source added remarks of their own.")
            elif answer not in [shown for value, shown in question.choices if value in question.routine]:
                yield _("The source answered “%(answer)s” to “%(question)s”") % {"answer": answer, "question": label}
        if each.method == Evidence.Method.SOURCE_ANSWER and each.attachments.letters().exists():
            yield _("The source attached a letter. Read it before you decide: it is annexed to the report.")


def other_name_flags(task: Task) -> Iterator[str]:
    """They name the other verification only by its reference. One whose consent has ended is not used."""
    others = Task.objects.filter(simulated=task.simulated).exclude(pk=task.pk).exclude(name="")
    files = [
        Document.objects.screened().exclude(digest="").values_list("task", "digest"),
        Attachment.objects.screened().exclude(digest="").values_list("about__task", "digest"),
    ]
    own = [digest for rows in (files[0].filter(task=task), files[1].filter(about__task=task)) for _task, digest in rows]
    with_same_file = {other for rows in files for other, _digest in rows.filter(digest__in=own)}
    matches = {_("The same file was sent under another name, in %s."): Q(pk__in=with_same_file)}
    if task.pan_hash:
        matches[_("The same PAN was given under another name, in %s.")] = Q(pan_hash=task.pan_hash)
    for flag, match in matches.items():
        found = others.filter(match).select_related("conversation").order_by("-created_at")
        if differing := [str(each) for each in found if not is_same_name(each.name, task.name) and each.consent]:
            yield flag % ", ".join(differing[:MOST_NAMESAKES])


def fake_university_flags(institution: str) -> Iterator[str]:
    """People add a town or a department after the name, so the start of what they wrote is compared."""
    claimed = "".join(words_of(institution))
    for each in FakeUniversity.objects.all():
        listed = "".join(words_of(each.name))
        if fuzz.ratio(claimed[: len(listed)], listed) >= SAME_UNIVERSITY:
            flag = _("The UGC lists “%(name)s” in %(place)s as fake. Check the place: a real one may share the name.")
            yield flag % {"name": each.name, "place": each.place}


class Period(NamedTuple):
    started: date
    ended: date  # today, if it goes on
    label: str


def period_flags(periods: Sequence[Period], label: str) -> Iterator[str]:
    """The overlaps of the period that has this label, and any long gap before it."""
    periods = sorted(periods)
    for earlier, later in combinations(periods, 2):
        days = (min(earlier.ended, later.ended) - later.started).days
        if days > SAME_DATE_DAYS and label in (earlier.label, later.label):
            values = {"one": earlier.label, "other": later.label, "days": days}
            yield _("%(one)s and %(other)s overlap by %(days)d days.") % values
    for place, period in enumerate(periods[1:], 1):
        days = (period.started - max(each.ended for each in periods[:place])).days
        if days >= MAJOR_DATE_DAYS and period.label == label:
            values = {"label": label, "months": round(days / DAYS_A_MONTH)}
            yield _("There is a gap of about %(months)d months before %(label)s.") % values
