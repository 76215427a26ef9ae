"""Records are read-only here. What staff can do goes through `bgv.checks.staff`."""

from bgv.admin import money, packages, tasks

__all__ = ["money", "packages", "tasks"]
