"""What every app's admin pages are built from."""

from core.admin.records import ReadOnly, Records, rotation_facts, text_link, timeline, timeline_url
from core.admin.shown import Facts, token_for
from core.admin.steps import ReasonForm, StaffActions, StepForm, long_text, page_of, staff_action, step_context, submit

__all__ = [
    "Facts",
    "ReadOnly",
    "ReasonForm",
    "Records",
    "StaffActions",
    "StepForm",
    "long_text",
    "page_of",
    "rotation_facts",
    "staff_action",
    "step_context",
    "submit",
    "text_link",
    "timeline",
    "timeline_url",
    "token_for",
]
