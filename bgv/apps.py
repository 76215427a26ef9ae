from django.apps import AppConfig
from django.core import checks
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from bgv.registry import discover


class VerificationConfig(AppConfig):
    name = "bgv"
    verbose_name = _("Verification")

    def ready(self) -> None:
        from bgv.agent import VerificationAgent
        from bgv.outgoing_webhooks import notify_of_transition
        from bgv.payments.purposes import register_purpose
        from bgv.signals import task_moved
        from bgv.sources.sending import report_refused_request
        from bgv.steps.details import report_refused_code
        from bgv.steps.payment import TaskPurpose
        from bgv.system_checks import check_settings
        from chat.agents import register
        from core.email import email_refused

        discover("check_types/[a-z]*.py")
        discover("providers/*/provider.py")
        autodiscover_modules("check_types", "providers")
        register(VerificationAgent())
        register_purpose(TaskPurpose)
        checks.register(check_settings)
        task_moved.connect(notify_of_transition)
        email_refused.connect(report_refused_code)
        email_refused.connect(report_refused_request)
