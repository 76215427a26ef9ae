"""What every app's admin pages are built from."""

from core.admin.records import ReadOnly, Records, timeline, timeline_url
from core.admin.steps import ReasonForm, StaffActions, long_text, page_of, staff_action

__all__ = [
    "ReadOnly",
    "ReasonForm",
    "Records",
    "StaffActions",
    "long_text",
    "page_of",
    "staff_action",
    "timeline",
    "timeline_url",
]
