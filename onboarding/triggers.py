"""The words that ask for company onboarding."""

from pathlib import Path

from chat.intents import Triggers

TRIGGERS = Triggers(
    names="""
        onboard|register|enrol|enroll [my|our|this] company|business|firm|startup|organisation|organization
        add|create [my|our|new] company|business|firm|startup|organisation|organization
        set|sign up [my|our] company|business|firm|startup|organisation|organization
        company|business|corporate|startup|organisation|organization|firm profile|onboarding|registration
    """,
    actions="""
        onboarded, register, registered, registering, registration, set up, setup, setting up, signup, enrol, enroll
        sign|signing|signed up, sign|set my|our, list, listed, listing
        add my|our|new|karna|karni|karo, added, create my|our|account, profile, page
        join us|you|here, want to join, get started
        on here|board, on your|this platform, banana, banani, banao, bana, banwana, banwani, jodna
    """,
    subjects="""
        company, business, firm, startup, start up, organisation, organization, org, agency, shop, store, brand, ngo
        enterprise, venture, studio, llp, ltd, clinic, restaurant, factory, consultancy, dukaan, dukan, vendor, founder
    """,
    hints="""
        onboard, onboarding, get onboarded, sign|set us up, register us, research our|my company|business
        create|make|build|write|generate [my|our] profile, our profile, profile for our|my|us, profile banana|banao
    """,
    examples=Path(__file__).parent / "examples" / "requests.txt",
)
