"""The interview's question for each important section, in the order in which they are asked."""

from django.utils.translation import gettext_lazy

from onboarding.sections import Section

QUESTIONS = {
    Section.OVERVIEW: gettext_lazy("In a sentence or two, what does your company do?"),
    Section.PRODUCTS: gettext_lazy("What are your main products or services?"),
    Section.POSITIONING: gettext_lazy("Who is it for, and what sets you apart?"),
    Section.LEADERSHIP: gettext_lazy("Who leads the company? Give their names and roles."),
    Section.CUSTOMERS: gettext_lazy("Which customers or partners would you like to name?"),
}
