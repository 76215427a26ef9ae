"""Fills an empty sandbox by taking invented people through the real steps."""

from django.conf import settings
from django.test import override_settings

from bgv.registry import SANDBOX, check_types
from console.demo import checks, employer, founders, money, verifications
from console.demo.people import Team
from console.inbox.indexing import index_new_messages
from employers.models import Member


def fill_sandbox(team: Team) -> Member:
    """Returns the employer. Call it in one transaction, so that a running server takes none of its jobs."""
    offline = {
        "GEMINI_API_KEY": "",
        "EMAIL_BACKEND": "core.email.FolderBackend",
        "CHECK_PROVIDERS": dict.fromkeys(check_types, SANDBOX),
        "RATE_LIMIT_SCALE": max(settings.RATE_LIMIT_SCALE, 1),
    }
    with override_settings(**offline):
        founders.onboard(team)
        verifications.verify(team)
        verifications.go_wrong()
        member = employer.hire()
        checks.work_on(member, team)
        money.go_wrong(team)
    index_new_messages()
    return member
