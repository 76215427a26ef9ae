from typing import Any

from django.apps import apps
from django.core.management.commands import dumpdata


class Command(dumpdata.Command):
    """Leaves out models that have no table, such as the one that puts the dashboard in the admin."""

    def handle(self, *app_labels: str, **options: Any) -> None:
        without_table = [model._meta.label for model in apps.get_models() if not model._meta.managed]
        super().handle(*app_labels, **options | {"exclude": [*options["exclude"], *without_table]})
