from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class VerificationConfig(AppConfig):
    name = "bgv"
    verbose_name = _("Verification")

    def ready(self) -> None:
        import bgv.partners.listening
        import bgv.payments.listening  # noqa: F401  (declares jobs; the agent's imports declare the rest)
        from bgv.agent import VerificationAgent
        from bgv.partners.telling import tell_of_move
        from bgv.signals import task_moved
        from bgv.startup import check_settings
        from bgv.steps.details import report_refused_code
        from chat.agents import register
        from core.email import email_refused

        register(VerificationAgent())
        checks.register(check_settings)
        task_moved.connect(tell_of_move)
        email_refused.connect(report_refused_code)
