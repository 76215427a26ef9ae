from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from console.access.signin import reset_two_step
from core.models import User


class Command(BaseCommand):
    help = "Forgets a member of staff's authenticator app, for when their phone and recovery codes are lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(is_staff=True, username=username).first()
        if user is None:
            raise CommandError(f"No member of staff is called {username}.")
        reset_two_step(user, actor="command line")
        self.stdout.write(f"{username} is signed out, and can sign in with their password to set up a new app.")
