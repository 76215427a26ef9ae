"""What agrees with a client's account of itself, in sentences for the staff who approve it."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.checks.domains import domain_of, imitated_domain, is_disposable, is_free
from core.gstin import STATES, state_of
from employers.models import Organisation
from employers.vetting import FAILED, Findings, gstin_provider, plain_name
from onboarding.website import Problem

SITE_PROBLEMS = {
    Problem.PRIVATE_ADDRESS: gettext_lazy("It is not on the public internet."),
    Problem.FORBIDDEN_BY_ROBOTS: gettext_lazy("Its robots.txt asks us not to read it. Open it yourself."),
    Problem.UNREACHABLE: gettext_lazy("It could not be reached."),
}


class Verdict(models.TextChoices):
    AGREES = "good", gettext_lazy("Agrees")
    DIFFERS = "bad", gettext_lazy("Look closer")
    UNKNOWN = "", gettext_lazy("Not known")


@dataclass(frozen=True)
class Point:
    subject: str
    verdict: Verdict
    text: str


def points_about(organisation: Organisation) -> list[Point]:
    return [
        *about_gstin(organisation),
        *about_register(organisation),
        *about_website(organisation),
        *about_email(organisation),
    ]


def about_gstin(organisation: Organisation) -> Iterator[Point]:
    """The forms take no GSTIN with a wrong checksum, or with another state than the one chosen."""
    if not organisation.gstin:
        yield Point(_("GSTIN"), Verdict.UNKNOWN, _("None was given."))
        return
    text = _("Its checksum is right, and its invoices go by its state, %s. That does not show whose it is.")
    yield Point(_("GSTIN's checksum and state"), Verdict.AGREES, text % STATES[state_of(organisation.gstin)])
    others = Organisation.objects.filter(gstin=organisation.gstin, simulated=organisation.simulated)
    if other := others.exclude(pk=organisation.pk).order_by("created_at").first():
        about = {"name": other.name, "status": other.get_status_display()}
        yield Point(_("Another client"), Verdict.DIFFERS, _("%(name)s (%(status)s) gave the same GSTIN.") % about)


def why_missing(findings: Findings) -> str:
    if not findings:
        return _("Not looked up. Press Look up again.")
    if findings == FAILED:
        return _("The look-up failed. Press Look up again.")
    return _("Being looked up. Reload this page in a minute.") if "job" in findings else ""


def about_register(organisation: Organisation) -> Iterator[Point]:
    subject, findings = _("GST register"), organisation.gstin_findings or {}
    if not organisation.gstin:
        return
    if not (findings or gstin_provider(organisation)):
        yield Point(subject, Verdict.UNKNOWN, _("No look-up is set up. Search for the GSTIN on the GST portal."))
    elif reason := why_missing(findings):
        yield Point(subject, Verdict.UNKNOWN, reason)
    elif not (found := findings["registration"]):
        yield Point(subject, Verdict.DIFFERS, _("%s found no such GSTIN.") % findings["provider"])
    else:
        is_active = found["status"].casefold() == "active"
        about = {"provider": findings["provider"], "status": found["status"] or "-", "address": found["address"] or "-"}
        text = _("%(provider)s gives its status as %(status)s, and its address as %(address)s.") % about
        yield Point(subject, Verdict.AGREES if is_active else Verdict.DIFFERS, text)
        is_same = plain_name(found["legal_name"]) == plain_name(organisation.legal_name)
        text = _("%(legal_name)s, trading as %(trade_name)s") % found if found["trade_name"] else found["legal_name"]
        yield Point(_("Legal name in the register"), Verdict.AGREES if is_same else Verdict.DIFFERS, text)


def about_website(organisation: Organisation) -> Iterator[Point]:
    subject, findings = _("Website"), organisation.website_findings or {}
    if reason := why_missing(findings) if organisation.website else _("None was given."):
        yield Point(subject, Verdict.UNKNOWN, reason)
        return
    if "problem" in findings:
        reason = str(SITE_PROBLEMS.get(findings["problem"], _("We could not read it. Open it yourself.")))
        yield Point(subject, Verdict.UNKNOWN, reason)
        return
    if not are_one_domain(host_of(findings["home"]), host_of(organisation.website)):
        text = _("It leads to %s. Anyone can point their own domain at another company's site.")
        yield Point(subject, Verdict.DIFFERS, text % host_of(findings["home"]))
    yield on_website(_("Name on the website"), findings["name"])
    if organisation.legal_name:
        yield on_website(_("Legal name on the website"), findings["legal_name"])
    if findings["other_gstins"] and not findings["gstin"]:
        text = _("It gives %s instead.") if organisation.gstin else _("It gives %s, though the client gave none.")
        yield Point(_("GSTIN on the website"), Verdict.DIFFERS, text % ", ".join(findings["other_gstins"]))
    elif organisation.gstin:
        yield on_website(_("GSTIN on the website"), findings["gstin"])


def on_website(subject: str, page: str) -> Point:
    if page:
        return Point(subject, Verdict.AGREES, _("Found at %s") % page)
    return Point(subject, Verdict.UNKNOWN, _("Not on the pages that we read."))


def about_email(organisation: Organisation) -> Iterator[Point]:
    """Judges the address of the organisation's earliest member, who invited the rest."""
    member = organisation.members.order_by("pk").first()
    if member is None:
        return
    domain, site = domain_of(member.email), host_of(organisation.website)
    if is_disposable(domain):
        verdict, text = Verdict.DIFFERS, _("%(email)s is at a service for throwaway addresses.")
    elif is_free(domain):
        verdict, text = Verdict.DIFFERS, _("%(email)s is at a free service, where anyone can have an address.")
    elif not site:
        verdict, text = Verdict.UNKNOWN, _("%(email)s is at no free service that we know. There is no site to compare.")
    elif are_one_domain(domain, site):
        verdict, text = Verdict.AGREES, _("%(email)s is on the website's domain.")
    elif imitated_domain(domain, [site]):
        verdict, text = Verdict.DIFFERS, _("%(email)s is on a domain that only resembles %(site)s.")
    else:
        verdict, text = Verdict.DIFFERS, _("%(email)s is not on the website's domain, %(site)s.")
    if not (member.user_id and member.joined_at):  # staff typed it, or the sandbox showed its code
        text += " " + _("Nobody has yet shown that they read it.")
        verdict = Verdict.UNKNOWN if verdict == Verdict.AGREES else verdict
    yield Point(_("Email"), verdict, text % {"email": member.email, "site": site})


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def are_one_domain(one: str, other: str) -> bool:
    return f".{one}".endswith(f".{other}") or f".{other}".endswith(f".{one}")
