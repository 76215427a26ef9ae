from employers.admin import invitations, ledger, organisations, transfers

__all__ = ["invitations", "ledger", "organisations", "transfers"]
