import os
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def make_app(*, set_as_current: bool) -> Celery:
    celery = Celery("vouchdesk", set_as_current=set_as_current)
    celery.config_from_object("django.conf:settings", namespace="CELERY")
    return celery


app = make_app(set_as_current=True)
app.set_default()  # "current" holds for this thread alone


@signals.celeryd_after_setup.connect
def prepare_separate_worker(**_: Any) -> None:
    """Runs in `celery worker`, and not for the workers inside `serve`."""
    from core.installation import verify_installation
    from core.jobs.sweeper import start_sweeping

    try:
        if not settings.REDIS_URL:
            raise ImproperlyConfigured("A separate worker needs REDIS_URL. Without it, `serve` runs the jobs.")
        verify_installation()
    except (ImproperlyConfigured, DatabaseError) as error:
        raise SystemExit(f"Cannot start: {error}") from error  # Celery would log any other exception and carry on
    start_sweeping()


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone if anything receives this signal."""
