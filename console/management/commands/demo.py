import logging
import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth.models import Group
from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction
from django.urls import reverse

from bgv.models import Package, Partner
from bgv.payments.gateways import current_gateway
from bgv.payments.gateways.sandbox import SandboxGateway
from chat.models import Conversation
from console.demo import fill_sandbox
from console.demo.people import Team
from core.installation import verify_installation
from core.models import Endpoint, User
from core.signin import account_for, make_sign_in_link
from core.staff import create_first_administrator
from employers.models import Member


class Command(BaseCommand):
    help = "Fills an empty sandbox with invented people in every state, so that the console has something to show."

    def handle(self, *args: Any, **options: Any) -> None:
        if not isinstance(current_gateway(), SandboxGateway):
            raise CommandError("The demo runs only in the sandbox, with no payment gateway set.")
        call_command("migrate", verbosity=0)
        verify_installation()
        if any(model.objects.exists() for model in (Conversation, Partner, Endpoint)):
            raise CommandError("This sandbox is not empty. Set DATA_DIR to a new folder for the demo.")
        if not Package.objects.filter(is_default=True).exists():
            raise CommandError("The demo needs a package that is offered in the chat.")
        logging.disable(logging.ERROR)  # its failures are staged
        try:
            passwords, member = self.fill()
        finally:
            logging.disable(logging.NOTSET)
        self.stdout.write(f"Made {Conversation.objects.count()} conversations. Everyone in them is invented.")
        self.stdout.write(f"With the server running, sign in at {settings.PUBLIC_URL}{reverse('admin:index')} as:")
        for username, password in passwords.items():
            self.stdout.write(f"  {username:14} {password}")
        board = reverse("employers:board", args=[member.organisation_id])
        self.stdout.write("To be the employer, open this link in another browser. It works once.")
        self.stdout.write(f"  {make_sign_in_link(account_for(member.email), board)}")

    @transaction.atomic
    def fill(self) -> tuple[dict[str, str], Member]:
        passwords = dict(filter(None, [create_first_administrator()]))
        team = {}
        for role in ("support", "reviewer"):
            password = passwords[f"demo-{role}"] = secrets.token_urlsafe(15)
            team[role] = User.objects.create_user(f"demo-{role}", password=password, is_staff=True)
            team[role].groups.add(Group.objects.get(name=role))
        return passwords, fill_sandbox(Team(**team))
