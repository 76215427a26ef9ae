from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class VerificationConfig(AppConfig):
    name = "bgv"
    verbose_name = _("Verification")

    def ready(self) -> None:
        import bgv.partners.incoming_webhooks
        import bgv.payments.webhooks  # noqa: F401  (declares jobs; the agent's imports declare the rest)
        from bgv.agent import VerificationAgent
        from bgv.partners.outgoing_webhooks import notify_of_transition
        from bgv.signals import task_moved
        from bgv.steps.details import report_refused_code
        from bgv.system_checks import check_settings
        from chat.agents import register
        from core.email import email_refused

        register(VerificationAgent())
        checks.register(check_settings)
        task_moved.connect(notify_of_transition)
        email_refused.connect(report_refused_code)
