import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.umask(0o077)  # the database, backups and exports are for their owner alone
    try:
        settings = import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:  # Django would hide it behind "Unknown command"
        sys.exit(f"Cannot start: {error}")
    if sys.argv[1:2] == ["serve"] and not settings.DATABASE_URL:
        sys.modules["psycopg"] = None  # type: ignore[assignment]  # Unfold and DRF import it if they can: 10 MB
    execute_from_command_line(sys.argv)
