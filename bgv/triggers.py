"""The words that ask for a background verification."""

from pathlib import Path

from chat.intents import Triggers

TRIGGERS = Triggers(
    names="""
        bgv, bgc, b g v, b . g . v, verification, background|bg check|verification|screening
        back ground check|verification
        backgroundcheck, employment|employee|identity|id|pan|education|address check|verification|screening
        verify me|myself, get [me|myself] verified
    """,
    actions="""
        verifying, checks, checked, check [on] my|their|his|her, history check
        validate, upload, submit, screened, jaanch, janch
    """,
    subjects="""
        pan, pan card, identity, documents, docs, credentials, degree, employment, education, candidate, background
    """,
    hints="""
        verify, verified, kyc, screening, vetting, onboarding|joining|hiring checks|formalities
        employment|employee|identity|reference checks, finish|complete [my] checks, my checks
        reference|criminal|police check
    """,
    examples=Path(__file__).parent / "examples" / "requests.txt",
)
