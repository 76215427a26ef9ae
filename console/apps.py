from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ConsoleConfig(AppConfig):
    name = "console"
    verbose_name = _("Console")

    def ready(self) -> None:
        from console.access.roles import update_roles
        from console.teaching.topics import update_built_in_topics

        post_migrate.connect(update_roles, sender=self)
        post_migrate.connect(update_built_in_topics, sender=self)
