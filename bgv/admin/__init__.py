"""Records are read-only here. What staff can do goes through `bgv.checks.staff`."""

from bgv.admin import checks, money, packages, partners, tasks

__all__ = ["checks", "money", "packages", "partners", "tasks"]
