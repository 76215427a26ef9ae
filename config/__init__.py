# Loaded with Django, so that every process announces its jobs to the configured broker.
from config.celery import app as celery_app

__all__ = ["celery_app"]
