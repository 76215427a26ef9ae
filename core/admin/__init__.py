"""What every app's admin pages are built from."""

# ruff: noqa: F401

from core.admin.records import ReadOnly, Records, rotation_facts, text_link, timeline, timeline_url
from core.admin.stale_forms import Facts, token_for
from core.admin.steps import ReasonForm, StaffActions, StepForm, long_text, page_of, staff_action, step_context, submit
