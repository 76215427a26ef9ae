"""A check's own steps, inside its task's VERIFICATION_IN_PROGRESS. Move one only under its conversation's lock."""

from bgv.checks.clock import restart_clock, stop_clock
from bgv.models import Check
from bgv.models.checks import INTERRUPTED, WORKING, Step
from chat.models import IllegalTransition

TRANSITIONS: dict[str, set[Step]] = {
    Step.CLAIMED: {Step.WITH_SOURCE, Step.READY, *INTERRUPTED, Step.DECIDED},
    Step.WITH_SOURCE: {Step.READY, *INTERRUPTED, Step.DECIDED},
    Step.READY: {Step.WITH_SOURCE, *INTERRUPTED, Step.DECIDED},
    Step.WAITING: {*WORKING, Step.ON_HOLD, Step.DECIDED},
    Step.ON_HOLD: {*WORKING, Step.WAITING, Step.DECIDED},
    Step.DECIDED: {Step.SECOND_REVIEW, Step.REPLY, Step.FINAL},
    Step.SECOND_REVIEW: {Step.REPLY, Step.FINAL, Step.READY, Step.DECIDED},
    Step.REPLY: {Step.FINAL, Step.DECIDED},
    Step.FINAL: {Step.DECIDED},  # a correction
}
STOPS_THE_CLOCK = {*INTERRUPTED, Step.REPLY}


def move(check: Check, step: Step) -> None:
    """The only writer of `step`. A repeat changes nothing."""
    if step == check.step:
        return
    if step not in TRANSITIONS[check.step]:
        raise IllegalTransition(f"A check cannot go from {check.step} to {step}.")
    if step not in INTERRUPTED:
        check.resume_step = ""
    elif check.step in WORKING:
        check.resume_step = check.step
    if step in STOPS_THE_CLOCK:
        stop_clock(check)
    else:
        restart_clock(check)
    check.step, check.reply_due_at = step, None
    check.save(update_fields=["step", "resume_step", "paused_at", "reply_due_at"])


def advance(check: Check, step: Step) -> None:
    """For news from outside, which ends no request or hold, and undoes no decision."""
    check.refresh_from_db(fields=["step", "resume_step", "paused_at"])
    if step == Step.WITH_SOURCE:  # why it last came back to staff is no longer news
        Check.objects.undecided().filter(pk=check.pk).exclude(step=Step.ON_HOLD).update(note=None)
    if check.step in WORKING:
        move(check, step)
    elif check.step in INTERRUPTED:
        check.resume_step = step
        check.save(update_fields=["resume_step"])


def waits_for_candidate(check: Check) -> bool:
    """For more that was asked for, or for their permission to write to a current employer."""
    return check.questions.open().exists() or (not check.may_contact_source and check.source_requests.open().exists())


def resume(check: Check) -> None:
    """Back to where it was interrupted, unless it still waits for the candidate."""
    move(check, Step.WAITING if waits_for_candidate(check) else Step(check.resume_step))


def update_wait(check: Check) -> None:
    """Call this when a reason to wait for the candidate may have begun or ended."""
    check.refresh_from_db(fields=["step", "resume_step", "paused_at"])
    if check.step == Step.WAITING:
        resume(check)
    elif check.step in WORKING and waits_for_candidate(check):
        move(check, Step.WAITING)
