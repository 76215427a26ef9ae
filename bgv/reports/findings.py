"""What a report says of one check. It claims no more than the evidence behind the decision shows."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.models import Attachment, Check, Evidence, Outcome, Task
from bgv.registry import STAFF, providers
from bgv.reports.content import TONES, show_day, show_time
from bgv.reports.distances import describe_location
from core.audit import username_of
from core.languages import active_language
from core.models import User

Row = tuple[str, str]
Method = Evidence.Method

SOURCES = {
    "employer": gettext_lazy("the employer"),
    "institution": gettext_lazy("the institution"),
    "referee": gettext_lazy("the referee"),
}
METHODS = {
    Method.SOURCE_ANSWER: gettext_lazy("Online answer from %(source)s"),
    Method.CALL: gettext_lazy("Phone call with %(source)s"),
    Method.LETTER: gettext_lazy("Letter or email from %(source)s"),
}


class ReportedCheck:
    def __init__(self, check: Check) -> None:
        assert check.checked_at
        self.check, self.decided_at = check, check.checked_at
        # Later evidence may be for a correction that the requester must not see yet.
        on_file = [each for each in check.evidence.all() if each.recorded_at <= check.checked_at]
        self.evidence = [each for each in on_file if each.method != Method.NO_ANSWER]
        self.missed_calls = [each for each in on_file if each.method == Method.NO_ANSWER]
        self.answers = [each for each in self.evidence if each.is_from_source]
        self.claim_rows = check.type.claim_rows(check)
        self.source = str(SOURCES.get(check.type.source_kind) or _("the source"))
        self.staff_name = cache(staff_name)  # one person records many answers

    @property
    def checked_by(self) -> str:
        check = self.check
        if check.decided_by and active_language() != settings.LANGUAGE_CODE:
            return providers[check.provider].credit_staff()
        return check.checked_by if check.partner else _(check.checked_by)

    @property
    def is_providers(self) -> bool:
        """A provider or partner made it, and no member of staff or source's answer took the place of its result."""
        check = self.check
        is_overruled = check.decided_by and not providers[check.provider].credit
        return check.provider != STAFF and not is_overruled and not self.answers

    @property
    def is_independent(self) -> bool:
        """Someone whom the candidate did not choose has confirmed every detail."""
        confirmed = {field for each in self.evidence if is_independent(each) for field in each.found}
        return self.is_providers or (bool(confirmed) and all(field in confirmed for field, *_rest in self.claim_rows))

    @property
    def is_limited(self) -> bool:
        """Verified, but without independent confirmation of every detail."""
        return self.check.outcome == Outcome.VERIFIED and not self.is_independent

    @property
    def has_own_verdict(self) -> bool:
        """The check type words this outcome itself, as a search does, where "verified" would say too much."""
        return self.check.outcome in self.check.type.verdicts

    @cached_property
    def method(self) -> str:
        if self.check.outcome == Outcome.NOT_APPLICABLE:
            return _("Not checked")
        # Records that list nothing are reported, but no outcome rests on them.
        methods = [self.method_of(each) for each in self.evidence if each.found or each.method != Method.PROVIDER]
        if self.is_providers:
            methods.insert(0, _("Checked by %s") % (self.check.partner or self.check.get_provider_display()))
        if methods:
            return "; ".join(dict.fromkeys(methods))
        if self.check.documents.exists():
            return _("Documents only, which came from the candidate")
        return _("Staff's own finding, with no evidence from a source on file")

    def method_of(self, evidence: Evidence) -> str:
        if not evidence.is_from_source:
            return evidence.get_method_display()
        method = METHODS[Method(evidence.method)] % {"source": self.source}
        return (
            method if is_independent(evidence) else _("%s, at a contact that only the candidate vouches for") % method
        )

    def for_candidate(self, hide_names: Callable[[str], str]) -> dict[str, Any]:
        withheld = _("%s (name withheld)") % capfirst(self.source)
        return self.describe(
            said=[(label, hide_names(text)) for label, text in self.said()],
            sources=self.sources({each.pk: withheld for each in self.answers}),
            deciders=self.deciders(self.checked_by, _("Another of our staff")),
        )

    def in_full(self, annex_numbers: Mapping[int, int]) -> dict[str, Any]:
        check, named = self.check, _("%(who)s (annex %(number)d)")
        names = {
            each.pk: named % {"who": each.source or capfirst(self.source), "number": annex_numbers[each.pk]}
            for each in self.answers
        }
        decider = f"{check.checked_by} ({self.staff_name(check.decided_by)})" if check.decided_by else check.checked_by
        deciders = self.deciders(decider, self.staff_name(check.reviewed_by))
        return self.describe(said=self.said(), sources=self.sources(names), deciders=deciders)

    def describe(self, *, said: list[Row], sources: list[Row], deciders: list[Row]) -> dict[str, Any]:
        check = self.check
        verdict, tone = check.verdict, TONES[Outcome(check.outcome)]
        if self.is_limited:
            verdict, tone = verdict if self.has_own_verdict else _("Verified on limited evidence"), "neutral"
        if check.task.name_review == Task.NameReview.OTHER_PERSON:
            verdict, tone = _("%s, but for someone else") % check.verdict, "neutral"
        return {
            "kind": check.kind,
            "number": check.number,
            "title": check.title,
            "outcome": check.outcome,
            "verdict": verdict,
            "tone": tone,
            "is_limited": self.is_limited,
            "method": self.method,
            "claimed": [(label, claimed) for _field, label, claimed in self.claim_rows],
            "compared": self.compared(),
            "found": [*said, (_("Method"), self.method), *self.attempts(), *sources, *deciders],
            "reply": self.reply(),
            "caveats": self.caveats(),
        }

    def compared(self) -> list[dict[str, str]]:
        """Each detail of the claim beside what the evidence says of it. Where pieces disagree, all are given."""
        if not any(each.found or each.has_no_record for each in self.evidence):
            return []
        rows = []
        for field, label, claimed in self.claim_rows:
            said = [self.statement(each, field, claimed) for each in self.evidence]
            statements = dict(filter(None, said))
            tone = "warning" if any(statements.values()) else "" if statements else "neutral"
            silence = _("See the finding") if self.is_providers else _("Not confirmed")
            rows.append({"label": label, "claimed": claimed, "found": "; ".join(statements) or silence, "tone": tone})
        return rows

    def statement(self, evidence: Evidence, field: str, claimed: str) -> tuple[str, bool] | None:
        """What it says of that detail, and whether that differs from the claim."""
        if evidence.has_no_record:
            return _("No record"), True
        if field not in evidence.found:
            return None
        differs = evidence.comparison[field] != Outcome.VERIFIED
        notes = [
            _("differs") if differs else "",
            "" if evidence.is_from_source else evidence.get_method_display().lower(),
        ]
        found, note = evidence.show(field, claimed), ", ".join(filter(None, notes))
        return f"{found} ({note})" if note else found, differs

    def attempts(self) -> list[Row]:
        sent = self.check.source_requests.filter(sent_at__lte=self.decided_at).order_by("sent_at")
        emails = [(each.sent_at, each.get_status_display().lower()) for each in sent if each.sent_at]
        lines = [
            *(_("Emailed on %(day)s: %(end)s") % {"day": show_day(day), "end": end} for day, end in emails),
            *(_("Called on %s: no answer") % show_day(each.given_at) for each in self.missed_calls),
        ]
        return [(_("Asked"), "\n".join(lines))] if lines else []

    def said(self) -> list[Row]:
        finding = self.check.finding_in_words(self.check.finding or "", self.check.decided_by)
        remarks = [row for each in self.evidence for row in self.remarks_in(each)]
        return [(_("Finding"), finding), *dict.fromkeys(remarks)]

    def remarks_in(self, evidence: Evidence) -> list[Row]:
        """A source's answers stay as they were given."""
        stored = evidence.remarks.items()
        if evidence.is_from_source:
            return [(_("From the source"), f"{_(question)}\n{answer}") for question, answer in stored]
        if evidence.location and active_language() != settings.LANGUAGE_CODE:
            return list(describe_location(evidence.location["distance_km"], self.check.claim["pin_code"]).items())
        return [(_(label), _(remark)) for label, remark in stored]

    def sources(self, names: Mapping[int, str]) -> list[Row]:
        """`names` says what to call whoever gave each answer, by the evidence's id."""
        lines = []
        for each in self.evidence:
            other = (
                (_(each.source) or each.get_method_display()) if each.method == Method.PROVIDER else _("The candidate")
            )
            lines.append(f"{names.get(each.pk, other)}, {show_day(each.given_at)}")
        return [(_("Source"), "\n".join(dict.fromkeys(lines)))] if lines else []

    def deciders(self, decider: str, reviewer: str) -> list[Row]:
        if not self.check.decided_by and self.check.type.reason_to_skip(self.check.task, self.check.number):
            return []
        rows = [(_("Decided by"), decider), (_("Decided on"), show_time(self.decided_at))]
        return [*rows, (_("Second review"), reviewer)] if self.check.reviewed_by else rows

    def reply(self) -> list[Row]:
        check = self.check
        if not (check.reply_status and check.reply_ended_at):
            return []
        if not check.reply:
            return [(_("Candidate's reply"), _("%s.") % check.get_reply_status_display())]
        return [(_("Candidate's reply"), check.reply), (_("Replied on"), show_time(check.reply_ended_at))]

    def caveats(self) -> list[str]:
        check = self.check
        if check.outcome == Outcome.NOT_APPLICABLE:
            return []
        caveats = [str(check.type.caveat)] if check.type.caveat else []
        allowed_from = check.type.may_contact_from(check)
        is_barred = allowed_from is None or allowed_from > timezone.localdate(self.decided_at)
        was_asked = not providers[check.provider].bills  # such a provider deals with the candidate in its own way
        if check.type.source_kind and was_asked and is_barred and not self.answers:
            caveats.append(_("The candidate had not allowed us to contact %s.") % self.source)
        return caveats

    def annex(self, evidence: Evidence, number: int) -> dict[str, Any]:
        """A source's answer in full. Its `pages` are the names of stored pictures."""
        contact = ", ".join(filter(None, map(evidence.given_by.get, ["email", "phone"])))
        letters = [each for each in evidence.attachments.all() if each.status == Attachment.Status.SCREENED]
        left_out = [each for each in evidence.attachments.all() if each not in letters]
        is_entered = evidence.method != Method.SOURCE_ANSWER
        rows = [
            (_("Given by"), evidence.source),
            (_("Contact"), "\n".join(filter(None, [contact, evidence.get_vouched_by_display()]))),
            (_("Method"), evidence.get_method_display()),
            (_("Given on"), show_day(evidence.given_at) if is_entered else show_time(evidence.given_at)),
            (
                _("Recorded by"),
                f"{self.staff_name(evidence.recorded_by)}, {show_time(evidence.recorded_at)}" if is_entered else "",
            ),
            (_("Answer"), _("The source has no record of this person.") if evidence.has_no_record else ""),
            *(
                (label, _("Confirmed: %s") % found if found == claimed else _("Corrected to: %s") % found)
                for label, claimed, found, _outcome in evidence.rows
            ),
            *evidence.remarks.items(),
            *((_("%s (confidential)") % question, answer) for question, answer in evidence.confidential.items()),
            *((_("File not annexed"), each.get_status_display()) for each in left_out),
        ]
        return {
            "title": _("Annex %(number)d · %(check)s") % {"number": number, "check": self.check.title},
            "rows": [row for row in rows if row[1]],
            "pages": [page for letter in letters for page in letter.pages],
        }


def is_independent(evidence: Evidence) -> bool:
    is_vouched_for = evidence.vouched_by not in ("", Evidence.VouchedBy.CANDIDATE)
    return evidence.method == Method.PROVIDER or (evidence.is_from_source and is_vouched_for)


def staff_name(actor: str) -> str:
    username = username_of(actor)
    user = User.objects.filter(username=username, is_staff=True).first() if username else None
    return (user and user.get_full_name()) or username
