import argparse
import os
import sys
import tempfile
from contextlib import ExitStack, chdir
from pathlib import Path

import django

from benchmarks.faults.site import Site


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description="Runs journeys under faults.")
    parser.add_argument("mode", choices=["one", "several"], help="one machine, or several")
    parser.add_argument("--journeys", type=int, default=200, help="half of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the logs and data")
    options = parser.parse_args()

    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="vouchdesk-faults-")))
        site = Site(stack, folder.resolve(), several=options.mode == "several")
        # This process plays the staff and reads the tables, so it takes the site's settings and no others.
        os.environ.clear()
        os.environ.update(site.webs[0].environment, DJANGO_SETTINGS_MODULE="config.settings")
        with chdir(site.webs[0].folder):
            django.setup()
        from benchmarks.faults.run import run

        problems = run(site, options.journeys, options.seed)
    sys.exit("\n".join(problems) or None)


main()
