from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class VerificationConfig(AppConfig):
    name = "bgv"
    verbose_name = _("Verification")

    def ready(self) -> None:
        import bgv.payments.listening  # noqa: F401  (declares jobs; the agent's imports declare the rest)
        from bgv.agent import VerificationAgent
        from bgv.startup import check_settings
        from chat.agents import register

        register(VerificationAgent())
        checks.register(check_settings)
