import json
import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from benchmarks.waits import capacity, documents, pages, streams, understanding  # noqa: E402

MEASUREMENTS = {
    "startup": pages.startup,
    "page": pages.chat_page,
    "understanding": understanding.loose_wording,
    "streams": streams.idle_streams,
    "research": streams.researches_at_once,
    "cards": documents.cards,
    "backlog": documents.card_behind_a_backlog,
    "site": documents.site,
    "pdfs": documents.pdfs,
    "postgresql": capacity.turns_on_postgresql,
}

for name in sys.argv[1:] or MEASUREMENTS:
    figures = {label: round(figure, 2) for label, figure in MEASUREMENTS[name]().items()}
    print(json.dumps({"measurement": name, **figures}), flush=True)
