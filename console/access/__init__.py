"""Who on the staff may do what, and how they sign in. docs/privacy.md describes both."""
