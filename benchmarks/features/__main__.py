"""Times features at a usual size and ten times it: `python -m benchmarks.features [NAME ...]`.

The real views and jobs run in this process, on a throwaway SQLite database, and emails are written to a folder.
"""

import argparse
import logging
import os
import sqlite3
import tempfile
from contextlib import chdir

import django
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection

SETTINGS = {"DJANGO_SETTINGS_MODULE": "config.settings", "OPERATOR_GSTIN": "29AAGCB7383J1Z4", "RATE_LIMIT_SCALE": "100"}


def compare(names: list[str], times: int) -> None:
    from benchmarks.features import hires, records
    from benchmarks.features.timings import Timings

    features = {
        "topics": (records.topics, 50),
        "sources": (records.sources, 1000),
        "annexes": (records.annexes, 4),
        "brochure": (records.brochure, 10),
        "invitations": (hires.invitations, 500),
        "links": (hires.links, 500),
        "checks": (hires.checks, 500),
        "invoices": (hires.invoices, 2000),
    }
    call_command("migrate", verbosity=0)
    connection.connection.backup(empty := sqlite3.connect(":memory:"))
    for name in names or features:
        (measure, usual), results = features[name], []
        for size in 2, usual, times * usual:  # the first loads imports and templates, as a server does once
            empty.backup(connection.connection)
            cache.clear()
            results.append(Timings())
            measure(results[-1], size)
        columns = f"{'ms':>8}{'CPU ms':>8}{'queries':>8}{'MB':>5}"
        print(f"\n{name:<28}{usual:>29,}{times * usual:>33,}\n{'':28}{columns}    {columns}")
        for step, figures in results[1].items():
            print(f"{step:<28}{figures}    {results[2][step]}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--times", type=int, default=10, help="how much larger the second size is")
    with tempfile.TemporaryDirectory(prefix="vouchdesk-features-") as folder:
        kept = {name: value for name, value in os.environ.items() if name.startswith(("PATH", "HOME", "HF_"))}
        os.environ.clear()  # so that it can reach no real database, gateway or mail server
        os.environ.update(kept, **SETTINGS, DATA_DIR=folder)
        with chdir(folder):  # away from any .env
            django.setup()
        logging.disable(logging.ERROR)  # one failure is staged
        compare(**vars(parser.parse_args()))
