"""Money that was paid before there were vouchers, and is still to be invoiced or returned, becomes advances.

No document is issued for the past, and what has already been earned gets no invoice.
"""

from django.db import migrations
from django.db.models import Sum

ENDED = ["REPORT_READY", "COMPLETED", "CANCELLED"]
COMPLETE, UNDER_WAY = ["processed", "repaid"], ["requested", "pending"]


def total(rows, field="amount"):
    return rows.aggregate(sum=Sum(field, default=0))["sum"]


def open_advances(apps, schema_editor):
    for organisation in apps.get_model("employers", "Organisation").objects.all():
        ledger = organisation.ledger.all()
        unfinished = organisation.invitations.exclude(ledger__kind="returned").exclude(
            task__conversation__state__in=ENDED
        )
        held = total(ledger) + total(unfinished, "price") - total(ledger.filter(refund__status__in=UNDER_WAY))
        parts = []
        for entry in ledger.filter(kind="paid").order_by("-pk"):  # the oldest money was spent first
            refunds = entry.receipt.refunds.filter(status__in=COMPLETE)
            refunds.update(is_documented=True)
            amount = min(held, entry.amount - total(refunds))
            if amount > 0:
                parts.append((entry.receipt, amount))
                held -= amount
        for receipt, amount in reversed(parts):
            organisation.advances.create(receipt=receipt, amount=amount, is_taxed=bool(receipt.issuer.get("gstin")))


class Migration(migrations.Migration):
    dependencies = [("employers", "0011_advances_and_documents")]
    operations = [migrations.RunPython(open_advances, migrations.RunPython.noop)]
