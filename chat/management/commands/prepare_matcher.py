from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError

from chat.agents import prepare_understanding


class Command(BaseCommand):
    help = "Fetches the language model and learns from the example messages, so that the next start need not."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            prepare_understanding()
        except ImproperlyConfigured as error:
            raise CommandError(error) from error
