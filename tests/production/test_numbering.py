import json

import pytest

from tests.bgv.books import KARNATAKA, assert_gapless
from tests.processes import Server

# Six members of staff each enter the same twenty transfers, for different clients. Some fail after taking a number.
AT_ONCE = """
def work(place):
    from contextlib import suppress
    from django.core.exceptions import ValidationError
    from django.db import connection, transaction
    from django.utils import timezone
    from employers.models import Organisation
    from employers.transfers import record_transfer

    client = Organisation.objects.create(name=f"Client {place}", simulated=True)
    for number in range(20):
        with suppress(ValidationError), transaction.atomic():
            entry = {"amount": 100, "tax_deducted": 0, "reference": f"UTR{number}", "received_on": timezone.localdate()}
            record_transfer(client, actor="staff:meera", reason="Seen", **entry)
            transaction.set_rollback(number % 6 == place)
    connection.close()

import json
from concurrent.futures import ThreadPoolExecutor
from bgv.models import Receipt, TaxDocument

list(ThreadPoolExecutor(6).map(work, range(6)))
numbers = TaxDocument.objects.order_by("created_at").values_list("number", flat=True)
print(json.dumps([list(numbers), sorted(Receipt.objects.values_list("serial", flat=True))]))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_numbers_taken_at_once_have_no_gap_and_a_transfer_counts_once(database, tmp_path, request):
    settings = request.getfixturevalue("shared") if database == "postgresql" else {}
    server = Server(tmp_path, OPERATOR_GSTIN=KARNATAKA, **settings)
    assert server.manage("migrate").returncode == 0

    result = server.manage("shell", "-v0", "-c", AT_ONCE)
    assert result.returncode == 0, result.stderr
    numbers, serials = json.loads(result.stdout)
    assert (len(numbers), serials) == (20, list(range(1, 21)))
    assert_gapless(numbers)
