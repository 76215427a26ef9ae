from bgv.steps.staff import *  # noqa: F403
