from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class OnboardingConfig(AppConfig):
    name = "onboarding"
    verbose_name = _("Onboarding")

    def ready(self) -> None:
        from chat.agents import register
        from onboarding.agents.conversation.agent import ConversationAgent

        register(ConversationAgent())
