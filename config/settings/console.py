"""The staff console."""

UNFOLD = {"SITE_TITLE": "Vouchdesk", "SITE_HEADER": "Vouchdesk"}
