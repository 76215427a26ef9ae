"""Times the directory of sources with 10,000 entries: `python -m benchmarks.directory`.

Times are the median CPU time of a whole request, on a throwaway SQLite database.
"""

import os
import random
import tempfile
from functools import partial

import django
from django.apps import apps
from django.core.management import call_command
from django.db import transaction
from django.test import Client

from benchmarks.console import measure

ENTRIES = 10_000
WORDS = ["Kestrel", "Osprey", "Kaveri", "Vaigai", "Amber", "Copper", "Harbour", "Lotus", "Banyan", "Indus", "Deccan"]
TRADES = ["Logistics", "Systems", "Foods", "Textiles", "Motors", "Finance", "Pharma", "Steel"]
REQUESTS = {
    "Suggestions, when most entries match": "/sources/?kind=employer&q=pvt",
    "Suggestions, when a few match": "/sources/?kind=employer&q=kestrel+osprey+log",
    "Suggestions, when none matches": "/sources/?kind=employer&q=nobody",
    "The admin's list": "/admin/bgv/source/",
    "The admin's search": "/admin/bgv/source/?q=kaveri+foods",
}


def main() -> None:
    call_command("migrate", verbosity=0)
    chance, entries = random.Random(1), apps.get_model("bgv.Source").objects
    with transaction.atomic():
        for number in range(ENTRIES):
            name = f"{' '.join(chance.sample(WORDS, 2))} {chance.choice(TRADES)} {number} Pvt Ltd"
            entries.create(kind="employer", name=name, email=f"hr@company{number}.example", simulated=False)
    browser = Client(headers={"Host": "127.0.0.1"})
    browser.force_login(apps.get_model("core.User").objects.create_superuser("admin"))
    for name, url in REQUESTS.items():
        print("{:40}{:6.0f} ms{:4} queries".format(name, *measure(partial(browser.get, url))))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="vouchdesk-directory-") as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        django.setup()
        main()
