"""Every setting comes from the environment or `.env`. docs/settings.md describes them."""

# ruff: noqa: F403

from config.settings.console import *
from config.settings.framework import *
from config.settings.installation import *
from config.settings.onboarding import *
from config.settings.services import *
from config.settings.verification import *
