from django.apps import AppConfig


class FeedbackConfig(AppConfig):
    name = "examples.feedback"

    def ready(self) -> None:
        from chat.agents import register
        from examples.feedback.agent import FeedbackAgent

        register(FeedbackAgent())
