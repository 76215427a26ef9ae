from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ConsoleConfig(AppConfig):
    name = "console"
    verbose_name = _("Console")

    def ready(self) -> None:
        from console.access.roles import update_roles
        from console.devices.steps import claim_unconfirmed_chat, paths_of_unconfirmed_chats
        from console.teaching.topics import update_built_in_topics
        from core.signin import link_followed, unconfirmed_chat_finders

        post_migrate.connect(update_roles, sender=self)
        post_migrate.connect(update_built_in_topics, sender=self)
        unconfirmed_chat_finders.append(paths_of_unconfirmed_chats)
        link_followed.connect(claim_unconfirmed_chat)
