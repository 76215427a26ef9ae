"""The words that ask for company onboarding."""

from chat.intents import Triggers

TRIGGERS = Triggers(
    names="company|business|corporate|startup|organisation|organization|firm profile|onboarding|registration",
    actions="""
        onboard, onboarded, onboarding, register, registered, registering, registration, set up, setup, setting up
        sign up, signup, signing up, signed up, sign my|our, set my|our, enrol, enroll, list, listed, listing, add
        create, make, build, write, profile, banana, banani, banao, bana, banwana, banwani, jodna
    """,
    subjects="""
        company, business, firm, startup, start up, organisation, organization, org, agency, shop, store, brand, ngo
        enterprise, venture, studio, llp, ltd, clinic, restaurant, factory, consultancy, dukaan, dukan, vendor
    """,
    hints="onboard us, get onboarded, create|make|build|write [my|our] profile, profile for our|my, research our|my",
)
