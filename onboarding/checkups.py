from core.checkup import checkup
from onboarding.gemini.check import check_gemini

checkup(check_gemini)
