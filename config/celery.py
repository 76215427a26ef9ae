import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")  # for every entry point: `config` imports this


def make_app(*, set_as_current: bool) -> Celery:
    celery = Celery("vouchdesk", set_as_current=set_as_current)
    celery.config_from_object("django.conf:settings", namespace="CELERY")
    return celery


app = make_app(set_as_current=True)
app.set_default()  # "current" holds for this thread alone


@signals.celeryd_after_setup.connect
def prepare_separate_worker(**_: Any) -> None:
    """Runs in `celery worker`, and not for the workers inside `serve`."""
    from config.serving.startup import starting
    from core.jobs.sweeper import start_sweeping

    if not settings.REDIS_URL:  # Celery would log any other exception and carry on
        raise SystemExit("Cannot start: a separate worker needs REDIS_URL. Without it, `serve` runs the jobs.")
    with starting():
        start_sweeping()
    signals.worker_shutdown.connect(exit_at_once)
    print("Ready for jobs.", flush=True)


def exit_at_once(sender: Any, **_: Any) -> None:
    """Celery's own threads have finished. Python would wait for the queued emails, which another worker can send."""
    os._exit(sender.exitcode or 0)


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone if anything receives this signal."""
