from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class EmployersConfig(AppConfig):
    name = "employers"
    verbose_name = _("Employers")

    def ready(self) -> None:
        from bgv.payments.purposes import register_purpose
        from employers import receivers  # noqa: F401  (importing it connects them)
        from employers.payments import BatchPurpose
        from employers.views.accounts import offer_verification
        from onboarding.agents.profile.review import next_steps

        register_purpose(BatchPurpose)
        next_steps.append(offer_verification)
