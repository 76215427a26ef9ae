"""Onboarding's jobs. Steps queue them by name."""

from datetime import timedelta
from functools import partial

from chat.waiting import answer_pending
from core.jobs import Queue, job, periodic
from onboarding import uploads
from onboarding.agents.conversation import consulting
from onboarding.agents.profile import drafting
from onboarding.agents.research import adding, search, steps

_while_waiting = partial(job, queue=Queue.RESEARCH, max_attempts=1)  # a message waits for it, so a retry is too late
_streaming = partial(job, queue=Queue.RESEARCH, max_attempts=3, on_failure=drafting.report_failure)

consult_gemini = _while_waiting("onboarding.consult_gemini")(consulting.consult_gemini)
research_company = _streaming("onboarding.research_company")(steps.research_company)
read_source = _streaming("onboarding.read_source")(adding.read_source)
write_profile = _streaming("onboarding.write_profile")(drafting.write_profile)
revise_profile = _streaming("onboarding.revise_profile")(drafting.revise_profile)
forget_old_searches = periodic("onboarding.forget_old_searches", every=timedelta(hours=12))(search.forget_old_searches)
delete_unread_uploads = periodic("onboarding.delete_unread_uploads", every=uploads.KEPT_FOR)(
    uploads.delete_unread_uploads
)

# Queued by 0.2.0 and earlier. A message is waiting for each, and gets the local answer.
_while_waiting("onboarding.interpret_details")(answer_pending)
_while_waiting("onboarding.word_an_answer")(answer_pending)
