"""The words that ask for a background verification."""

from chat.intents import Triggers

TRIGGERS = Triggers(
    names="""
        bgv, bgc, verification, background|bg check|checks|verification|screening, back ground check|verification
        backgroundcheck, employment|employee|identity|id|pan|education|address check|checks|verification|screening
        verify me|myself, get [me|myself] verified, सत्यापन, वेरिफिकेशन
    """,
    actions="verify, verified, verifying, check, checked, validate, upload, submit, screened, jaanch, janch",
    subjects="pan, identity, documents, docs, credentials, degree, employment, education, candidate, background",
    hints="verify, verified, pan card, kyc, screening, vetting, onboarding|joining|hiring checks|formalities",
)
