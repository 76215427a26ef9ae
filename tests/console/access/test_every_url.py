"""Tries every URL in the configuration as every kind of caller, on the demo's records.

A URL that matches no line of ADMITTED fails, so whoever adds one must say whom it is for.
"""

import json
import re
from copy import deepcopy
from fnmatch import fnmatchcase
from functools import cache
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from bgv.models import (
    ApiKey,
    Attachment,
    Check,
    Consent,
    Mailbox,
    Order,
    Partner,
    Receipt,
    SandboxLink,
    Scope,
    SourceRequest,
    Task,
    TaxDocument,
)
from bgv.models.checks import Step
from bgv.partners.keys import issue_key
from bgv.steps.staff import assign_check
from chat.access import issue_token
from chat.models import Conversation
from chat.turns import open_turn
from console.privacy.erasure import erase_conversation
from console.privacy.models import Erasure
from console.queues.catalogue import BY_SLUG
from console.teaching.models import UnansweredQuestion
from core.files import store_file
from core.models import Brand, IncomingWebhook, Policy, User, WidgetSite
from core.models.links import digest_of
from core.signin import account_for, make_sign_in_link
from employers.models import Member, Organisation
from employers.models.integrations import ClientKey
from employers.transfers import record_transfer
from onboarding.models import ModelCall, Research
from tests.console.demo import demo, own_files  # noqa: F401
from tests.console.staff import hire, signed_in

NO_ONE = set()
OWNER, PARTNER, ADMINISTRATOR = {"owner"}, {"partner"}, {"administrator"}
CLIENT = {"client's key"}
SUPPORT, REVIEWER = {"support", *ADMINISTRATOR}, {"reviewer", *ADMINISTRATOR}
ANY_ROLE = SUPPORT | REVIEWER
ANY_STAFF = {*ANY_ROLE, "staff with no role"}
ANY_PARTNER = {*PARTNER, "another partner"}
EVERYONE = {*OWNER, *ANY_STAFF, *ANY_PARTNER, "another visitor", "another account", "another token", "nobody"}
EVERYONE |= CLIENT

# The first pattern that matches a route decides.
ADMITTED = {
    "admin/login/": EVERYONE,
    "admin/logout/": EVERYONE,
    "admin/login/code/": NO_ONE,  # only those who have just given a password
    "admin/two-step/*": ANY_STAFF,
    "admin/": ANY_STAFF,
    "admin/search/": ANY_STAFF,  # the names of the pages that they may open
    "admin/r/*": ANY_STAFF,  # only redirects, to a page with its own rule
    "admin/jsi18n/": ANY_STAFF,
    "admin/password_change/*": ANY_STAFF,
    "admin/autocomplete/": NO_ONE,
    "admin/(?P<url>*": NO_ONE,
    "admin/^(?P<app_label>*": ANY_ROLE,
    "admin/queues/people/": SUPPORT,
    **{f"admin/queues/{slug}/*": ADMINISTRATOR for slug in ("organisations", "jobs", "deliveries", "credit-refunds")},
    **{f"admin/queues/{slug}/*": REVIEWER for slug in ("checks", "mismatches", "names", "disputes", "overdue")},
    **{f"admin/queues/{slug}/*": REVIEWER for slug in ("approvals", "reviews", "waiting")},
    **{f"admin/queues/{slug}/*": REVIEWER for slug in ("unstarted", "held", "orders", "refunds")},
    **{f"admin/queues/{slug}/*": REVIEWER for slug in ("partner-names", "recalls", "delayed-refunds", "recovered")},
    "admin/bgv/fakeuniversity/*/delete/": ADMINISTRATOR,
    "admin/core/widgetsite/*": ADMINISTRATOR,
    "admin/core/brand/*": ADMINISTRATOR,
    "admin/*/delete/": NO_ONE,
    "admin/bgv/fakeuniversity/add/": ADMINISTRATOR,
    **dict.fromkeys(["admin/bgv/fakeuniversity/*", "admin/bgv/source/*"], REVIEWER),
    **{f"admin/{model}/*": ADMINISTRATOR for model in ("core/user", "core/endpoint", "console/erasure")},
    **{f"admin/{model}/*": ADMINISTRATOR for model in ("bgv/package", "bgv/partner", "bgv/apikey")},
    **dict.fromkeys(["admin/console/topic/add/", "admin/console/unansweredquestion/*/teach/"], ADMINISTRATOR),
    **dict.fromkeys(["admin/console/topic/*", "admin/console/unansweredquestion/"], SUPPORT),
    "admin/employers/organisation/add/": ADMINISTRATOR,
    "admin/*/add/": NO_ONE,
    **{f"admin/chat/conversation/*/{step}/": SUPPORT for step in ("take_over", "reply", "hand_back")},
    "admin/chat/conversation/*/note/": ANY_ROLE,
    "admin/chat/conversation/search/": ANY_ROLE,
    **dict.fromkeys(["admin/bgv/taxdocument/*", "admin/bgv/banktransfer/*"], ADMINISTRATOR),
    "admin/bgv/check/*": REVIEWER,
    **dict.fromkeys(["admin/bgv/dispute/*", "admin/bgv/sourcerequest/*"], REVIEWER),
    "admin/employers/invitation/*/review_name/": REVIEWER,
    "admin/employers/invitation/*/erase_unopened/": ADMINISTRATOR,
    "admin/employers/invitation/*/record_consent_call/": REVIEWER,
    **{f"admin/core/{model}/*": ADMINISTRATOR for model in ("auditentry", "policy", "incomingwebhook", "delivery")},
    "admin/onboarding/modelcall/*": ADMINISTRATOR,
    **{
        f"admin/{model}/{page}": readers
        for model, readers in {
            **dict.fromkeys(["chat/conversation", "bgv/task", "bgv/payment", "bgv/receipt", "core/job"], ANY_ROLE),
            "bgv/refund": ANY_ROLE,
            **dict.fromkeys(["employers/organisation", "employers/invitation"], ANY_ROLE),
            **dict.fromkeys(["onboarding/profile", "employers/ledgerentry"], SUPPORT),
        }.items()
        for page in ("", "*/change/", "*/history/", "<path:object_id>/")
    },
    **{f"admin/bgv/{model}/*": REVIEWER for model in ("task", "receipt", "refund")},
    "admin/core/job/*": ADMINISTRATOR,
    "admin/employers/organisation/*": ADMINISTRATOR,
    "api/conversations/": EVERYONE,
    "api/conversations/<*": OWNER,
    "^api/": NO_ONE,  # says that there is no such address
    "api/partners/webhooks/*": NO_ONE,  # only with a signature
    **{f"api/partners/{listing}/": ANY_PARTNER for listing in ("packages", "tasks", "checks")},
    "api/partners/*": PARTNER,
    "api/clients/*": CLIENT,
    "c/*/report*": OWNER | REVIEWER,
    "documents/*": OWNER | REVIEWER,
    "evidence/*": REVIEWER,
    **dict.fromkeys(["pin-codes/", "sources/"], EVERYONE),
    "sources/*": EVERYONE,  # who has the link
    "invoices/*": OWNER | ADMINISTRATOR,
    "receipts/*": OWNER | ANY_ROLE,
    "c/*": OWNER,
    "authentic/sample/": NO_ONE,  # says that there is no such report
    "photo/*": EVERYONE,  # who has scanned the QR code
    **dict.fromkeys(["shared/*", "authentic/*"], EVERYONE),  # who has the token or the code
    "organisations/*": OWNER,
    "webhooks/*": NO_ONE,
    "payments/return/": NO_ONE,
    "metrics": NO_ONE,  # only with its token
    # These hold a secret of their own, or only lead to an emailed code.
    **dict.fromkeys(["sign-in/*", "invitations/*", "verify/*", "come-back/", "sandbox/pay/*"], EVERYONE),
    **dict.fromkeys(["", "new/", "start/", "hires/", "sign-out/", "language/", "your-data/*", "policies/*"], EVERYONE),
    **dict.fromkeys(["widget.js", "widget/token/", "brand/*", "sample-report*"], EVERYONE),
    "widget/*": NO_ONE,  # only for a listed site, with the widget's token, or from its page
    **dict.fromkeys(["healthz", "readyz", "api/schema/", "api/docs/"], EVERYONE),
}
# These answer 400, and not 403, to a request that the gateway or the provider has not signed.
SIGNED = re.compile(r"/webhooks/|/payments/return/|/organisations/.*/paid/")


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif route.startswith("admin/queues/"):
            yield from routes_of_queues(route)
        else:
            yield route


def routes_of_queues(route):
    return [
        route.replace("<slug:slug>", each.slug)
        for each in BY_SLUG.values()
        if each.can_dismiss or "dismiss" not in route
    ]


class World:
    """One account owns every conversation and the organisation. One partner asked for the task, and makes a check."""

    def __init__(self):
        self.owner, self.partner = account_for("owner@example.com"), Partner.objects.get()
        self.organisation = Organisation.objects.get(invitations__name="Aditi Joshi")
        self.invitation = self.organisation.invitations.get(name="Aditi Joshi")
        self.task = self.invitation.task
        self.check = Check.objects.get(task__name="POOJA IYER", kind="pan")
        self.add_what_the_demo_lacks()
        Conversation.objects.filter(erasure=None).update(user=self.owner)
        self.organisation.members.update(user=self.owner)
        Task.objects.filter(pk=self.task.pk).update(partner=self.partner, name_differs=True, requester_held_link=True)
        self.key = ClientKey(member=self.organisation.members.get())
        self.client_token = issue_key(self.key, actor="member:1")
        self.token = make_sign_in_link(account_for("linked@example.com"), "/").split("/")[-2]
        self.share_link = self.task.consent.share_links.create(
            recipient="A bank", token="shared", digest=digest_of("shared"), expires_at=self.invitation.expires_at
        )
        self.invitation.links.create(digest=digest_of(self.token), expires_at=self.invitation.expires_at)

    def add_what_the_demo_lacks(self):
        Partner.objects.update(check_kinds=["pan"])
        Check.objects.filter(pk=self.check.pk).update(outcome="", checked_at=None, step=Step.CLAIMED)
        self.check.task.consent.checkers.add(self.partner)
        Consent.objects.update(providers=["partner", "sandbox"])
        with open_turn(self.check.task.conversation_id) as turn:
            assign_check(turn, self.check, partner=self.partner, reason="Testing")
        Order.objects.filter(task=self.task).update(report_file=store_file(b"%PDF"))
        self.task.consents.update(covers_sources=False)  # or that file would be for staff alone
        self.check.task.all_orders.create(round=0, provider="springverify", status=Order.Status.RECALLED)
        self.letter = self.task.checks.first().attachments.create(
            status=Attachment.Status.SCREENED, pages=[store_file(b"JPEG")]
        )
        self.source_request = SourceRequest.objects.filter(status=SourceRequest.Status.SENT).first()
        self.mailbox = Mailbox.objects.of("hr@example.com")
        Research.objects.update(suggestions_html="<p>Suggestions</p>")
        UnansweredQuestion.objects.create(message=self.task.conversation.messages.first())
        transfer = {"amount": 100, "tax_deducted": 0, "reference": "UTR123", "received_on": timezone.localdate()}
        record_transfer(self.organisation, actor="staff:meera", reason="Testing", **transfer)
        WidgetSite.objects.create(origin="https://www.example.com")
        Brand.objects.create(logo_digest="digest")
        ModelCall.objects.create(purpose="parse", cost=0)
        IncomingWebhook.objects.create(source=self.partner.actor, event_id="event", body="{}")
        erase_conversation(Conversation.objects.get(agent="").pk, Erasure.Cause.REQUESTED, actor="person")

    def callers(self):
        other, visitor = Client().post("/api/conversations/", {}, content_type="application/json"), Client()
        visitor.post("/start/", {"agent": "bgv"})
        return {
            "owner": signed_in(self.owner),
            "partner": bearer(key_of(self.partner)),
            "another partner": bearer(key_of(Partner.objects.create(name="Another", simulated=True))),
            "client's key": bearer(self.client_token),
            "another visitor": visitor,
            "another account": signed_in(account_for("other@example.com")),
            "another token": bearer(issue_token(Conversation.objects.get(pk=other.json()["id"]))),
            "nobody": Client(),
            "staff with no role": signed_in(hire(username="new")),
            **{role: signed_in(hire(role)) for role in ANY_ROLE},
        }

    def path(self, route):
        route = re.sub(r"\^\(\?P<app_label>.*\)/\$", "bgv/", route).replace("(?P<url>.*)$", "no-such-page")
        route = re.sub(r"\^\(\?P<colour>.*\)\\(.*)\$", r"1a56db\1", route)
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(self.value(name[1], route)), route)

    def value(self, name, route):
        if route.startswith("admin/r/"):
            return "privacy" if name == "object_id" else ContentType.objects.get_for_model(Policy).pk
        if name in ("object_id", "id"):
            model = apps.get_model(*route.split("/")[1:3])
            return (model.objects.filter(username="demo-support") if model is User else model.objects).first().pk
        if "/share/" in route and name == "number":
            return self.share_link.pk
        if route.startswith("sources/"):
            return self.source_request.token if name == "token" else self.mailbox.pk
        if "/location/" in route:
            return self.check.pk if name == "check_id" else self.check.task.conversation_id
        if name == "pk":
            return BY_SLUG[route.split("/")[2]].records().first().pk
        onboarding, is_checkers = self.organisation.conversation, route.startswith("api/partners/checks")
        return {
            "conversation_id": self.task.conversation_id
            if re.search("report|share|recovery", route)
            else onboarding.pk,
            "task_id": self.task.pk,
            "order_id": (self.invitation if route.startswith("api/clients") else self.task.orders.first()).pk,
            "document_id": (self.check.task if is_checkers else self.task).card.pk,
            "receipt_id": Receipt.objects.filter(payment__task__isnull="organisation" in route).first().pk,
            "tax_document_id": TaxDocument.objects.filter(client__isnull="organisation" not in route).first().pk,
            "research_id": onboarding.researches.first().pk,
            "organisation_id": self.organisation.pk,
            "invitation_id": self.invitation.pk,
            "key_id": self.key.pk,
            "batch_id": self.invitation.batch_id,
            "member_id": self.organisation.members.get().pk,
            "attachment_id": self.letter.pk,
            "check_id": self.check.pk,
            "partner_id": self.partner.pk,
            "link_id": SandboxLink.objects.first().pk,
            "token": self.share_link.token if route.startswith("shared/") else self.token,
            "code": self.task.reports.first().code,
            **{"event_id": "event", "form_id": "section", "extension": "md", "kind": "privacy", "digest": "digest"},
            **{"page": int(is_checkers), "after": 1, "before": 5, "number": 1},
        }[name]


def key_of(partner):
    return issue_key(ApiKey(partner=partner, scopes=Scope.values), actor="staff:meera")


def bearer(token):
    return Client(headers={"Authorization": f"Bearer {token}"})


def is_admitted(client, path):
    """A complaint about what was sent counts, since it comes after the check of who sent it."""
    return any(is_answered(client, method, path) for method in ("GET", "POST", "DELETE"))


@cache  # the admin redirects each record's short address to its page, which need not be drawn twice
def is_answered(client, method, path):
    cookies = deepcopy(client.cookies)
    body = json.dumps({"client_id": uuid4().hex, "text": "status"}) if path.startswith("/api/") else ""
    with transaction.atomic():
        response = client.generic(method, path, body, "application/json")
        transaction.set_rollback(True)
    client.cookies = cookies
    if response.status_code == 302 and response.url == f"{path}change/":
        return is_answered(client, "GET", response.url)
    is_sent_to_sign_in = response.status_code == 302 and response.url.startswith(("/admin/login/", "/sign-in/"))
    refusals = {401, 403, 404, 405, 400} if SIGNED.match(path) else {401, 403, 404, 405}
    return response.status_code not in refusals and not is_sent_to_sign_in


@pytest.fixture
def world(demo, db):  # noqa: F811
    return World()


@pytest.fixture
def callers(world, settings):
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"  # saves a query for each request
    callers = world.callers()
    assert {callers[name].get("/admin/").status_code for name in ANY_STAFF} == {200}
    settings.UNFOLD = settings.UNFOLD | {"SIDEBAR": {}}  # it counts every queue, and each role has just seen it
    return callers


def test_every_url_admits_only_those_it_is_for(world, callers):
    wrong = []
    for route in dict.fromkeys(routes()):
        expected = next((who for pattern, who in ADMITTED.items() if fnmatchcase(route, pattern)), None)
        if expected is None:
            wrong.append(f"{route} is not in ADMITTED")
            continue
        path = world.path(route)
        admitted = {name for name, client in callers.items() if is_admitted(client, path)}
        if admitted != expected:
            wrong.append(f"{route} admits {sorted(admitted - expected)} and refuses {sorted(expected - admitted)}")
    assert not wrong, "\n".join(wrong)


def test_after_erasure_no_page_breaks_or_names_anyone(world, callers):
    paths = [world.path(route) for route in dict.fromkeys(routes())]
    names = {
        *Task.objects.exclude(name="").values_list("name", flat=True),
        *Conversation.objects.filter(details__has_key="email_id").values_list("details__email_id", flat=True),
    } - {world.organisation.members.get().email}
    personal = re.compile("|".join(map(re.escape, names)), re.IGNORECASE)
    for conversation in Conversation.objects.all():
        erase_conversation(conversation.pk, Erasure.Cause.REQUESTED, actor="person")
    Member.objects.exclude(user=world.owner).delete()

    for name in ("owner", "partner", "administrator"):
        for path in paths:
            assert not personal.search(str(callers[name].get(path).getvalue())), f"{name} at {path}"
