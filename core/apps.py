from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = _("System")

    def ready(self) -> None:
        from core.models.policies import create_missing_policies

        autodiscover_modules("jobs")  # a worker must know every job before it is told of one
        import_module("core.jobs.builtin")
        post_migrate.connect(create_missing_policies, sender=self)
