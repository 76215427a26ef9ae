from typing import Any

from django.core.management import BaseCommand, call_command

from bgv.payments.recovery import record_restore
from bgv.sources.requests import hold_requests_after_restore


class Command(BaseCommand):
    help = "Run it once the database is back from a backup, before anything is started. `restore` runs it for you."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        restore = record_restore()
        self.stdout.write(f"Receipts will be numbered in the new series {restore.receipt_series}.")
        self.stdout.write(
            "Once started, Vouchdesk asks the gateway for payments and refunds made since the backup. "
            "Those payments, and orders that may have been made, will wait in the staff queues."
        )
        if held := hold_requests_after_restore():
            self.stdout.write(f"Requests to sources that need approval again, in case of a later withdrawal: {held}.")
