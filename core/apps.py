from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = _("System")

    def ready(self) -> None:
        autodiscover_modules("jobs")  # a worker must know every job before it is told of one
        from core import clock, email, webhooks  # noqa: F401  (they declare jobs too)
        from core.policies import create_missing_policies

        post_migrate.connect(create_missing_policies, sender=self)
