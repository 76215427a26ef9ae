"""ProfileAgent: writes the profile, revises it, and takes its approval."""
