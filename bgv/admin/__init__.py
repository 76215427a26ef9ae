"""Records are read-only here. What staff can do goes through `bgv.steps.staff`."""

from bgv.admin import checks, disputes, money, packages, partners, tasks

__all__ = ["checks", "disputes", "money", "packages", "partners", "tasks"]
