"""How `serve` and `celery worker` start, and how a request reaches Django."""
