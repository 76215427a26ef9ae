"""Whose data it is: a browser's, and an account's if it is signed in. A matching address alone proves nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Self
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from bgv.agent.summaries import refund_warning
from bgv.models import Refund
from bgv.money import format_amount
from bgv.states import MACHINE, REPORTED
from chat.access import Caller
from chat.agents import agents
from chat.models import Conversation
from chat.turns import PERSON
from console.privacy.erasure import close_account, erase_conversation, purge_date, unused_accounts
from console.privacy.export import File, as_json, files_of
from console.privacy.models import Erasure
from core.admin.stale_forms import digest
from core.audit import audit
from core.models import User
from core.signin import accounts
from employers.identity import memberships
from employers.models import Member
from employers.privacy import erase_members, erase_person, export_person


@dataclass
class Subject:
    visitor: UUID | None
    account: User | None = None
    is_widgets: bool = False

    @classmethod
    def all_of(cls, request: HttpRequest) -> tuple[Self, Self]:
        """The browser's own and the widget's are kept apart: on a shared computer they are two people's."""
        caller = Caller.of(request)
        account = accounts().filter(pk=caller.user_id).first() if caller.user_id else None
        return cls(caller.visitor, account), cls(caller.widget_visitor, is_widgets=True)

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        own, widgets = cls.all_of(request)
        return widgets if "widget" in request.GET else own

    @property
    def query(self) -> str:
        """What names this one in an address."""
        return "?widget" if self.is_widgets else ""

    @property
    def caller(self) -> Caller:
        return Caller(visitor=self.visitor, user_id=self.account.pk if self.account else None)

    @cached_property
    def conversations(self) -> list[Conversation]:
        return list(self.caller.conversations().select_related("task").order_by("-created_at"))

    @cached_property
    def memberships(self) -> list[Member]:
        return list(memberships(self.caller))

    @property
    def has_data(self) -> bool:
        return bool(self.account or self.conversations or self.memberships)

    def listing(self) -> Iterator[tuple[Conversation, StrOrPromise, StrOrPromise]]:
        for each in self.conversations:
            agent = agents.get(each.agent)
            yield (each, agent.title(each), agent.stage(each)) if agent else (each, "", "")

    def open_verifications(self) -> Iterator[tuple[Conversation, str]]:
        """Each with what cancelling it means for their money."""
        for each in self.conversations:
            if hasattr(each, "task") and each.state not in {*MACHINE.final, *REPORTED}:
                yield each, refund_warning(each.task)

    def refunds_owed(self) -> Iterator[tuple[Conversation, str]]:
        """Those that staff may have to repay by hand, each with its sum."""
        for each in self.conversations:
            refunds = Refund.objects.filter(receipt__payment__task__conversation=each).order_by("created_at")
            for failed in refunds.still_owed():
                yield each, format_amount(failed.amount_owed, failed.receipt.currency)
            for delayed in refunds.delayed():
                yield each, delayed.shown_amount

    def terms(self) -> str:
        """A digest of what the page that asks says about their money."""
        return digest(" ".join(money for _each, money in [*self.open_verifications(), *self.refunds_owed()] if money))

    def purge_date(self) -> datetime:
        return max((purge_date(each.pk) for each in self.conversations), default=timezone.now())

    def files(self) -> Iterator[File]:
        if self.account:
            account = {"email": self.account.email, "since": self.account.date_joined}
            yield "account.json", as_json(account | export_person(self.account.email))
        elif self.memberships:  # in the sandbox, a browser can be a member without an account
            joined = [(each.organisation.name, each.email, each.joined_at) for each in self.memberships]
            yield "organisations.json", as_json(joined)
        for conversation in self.conversations:
            audit(PERSON, "data.downloaded", conversation, conversation_id=conversation.pk)
            yield from files_of(conversation)

    def erase(self, agreed_terms: str) -> bool:
        """Erases nothing, and returns False, if the terms have changed. Beginning a check takes the same lock."""
        with transaction.atomic():
            self.conversations = [Conversation.objects.lock(each.pk) for each in self.conversations]
            if self.terms() != agreed_terms:
                return False
            for conversation in self.conversations:
                erase_conversation(conversation.pk, Erasure.Cause.REQUESTED, actor=PERSON)
        if self.account:
            erase_person(self.account.email)
        with transaction.atomic():
            erase_members(Member.objects.filter(pk__in=[member.pk for member in self.memberships]))
            unused = unused_accounts().filter(email__in=[member.email for member in self.memberships])
            for account in {*unused, *filter(None, [self.account])}:
                close_account(account)
        return True
