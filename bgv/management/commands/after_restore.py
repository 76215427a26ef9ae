from typing import Any

from django.core.management import BaseCommand, call_command

from bgv.payments.recovery import record_restore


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
