from bgv.failure import *  # noqa: F403
