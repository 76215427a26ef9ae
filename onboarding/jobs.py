"""Onboarding's jobs. Steps queue them by name."""

from datetime import timedelta
from functools import partial

from core.jobs import Queue, job, periodic
from onboarding.agents.conversation import collecting, faq
from onboarding.agents.profile import drafting
from onboarding.agents.research import search, steps

_while_waiting = partial(job, queue=Queue.RESEARCH, max_attempts=1)  # a message waits for it, so a retry is too late
_streaming = partial(job, queue=Queue.RESEARCH, max_attempts=3, on_failure=drafting.report_failure)

interpret_details = _while_waiting("onboarding.interpret_details")(collecting.interpret_details)
answer_with_gemini = _while_waiting("onboarding.word_an_answer")(faq.answer_with_gemini)
research_company = _streaming("onboarding.research_company")(steps.research_company)
write_profile = _streaming("onboarding.write_profile")(drafting.write_profile)
revise_profile = _streaming("onboarding.revise_profile")(drafting.revise_profile)
forget_old_searches = periodic("onboarding.forget_old_searches", every=timedelta(hours=12))(search.forget_old_searches)
