"""Records are read-only here. What staff can do goes through `bgv.steps.staff`."""

from bgv.admin import checks, disputes, evidence, invoices, money, packages, partners, sources, tasks

__all__ = ["checks", "disputes", "evidence", "invoices", "money", "packages", "partners", "sources", "tasks"]
