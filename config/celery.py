import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def make_app(*, set_as_current: bool) -> Celery:
    celery = Celery("vouchdesk", set_as_current=set_as_current)
    celery.config_from_object("django.conf:settings", namespace="CELERY")
    return celery


app = make_app(set_as_current=True)
app.set_default()  # "current" holds for this thread alone
