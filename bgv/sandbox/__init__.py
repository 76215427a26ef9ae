"""The simulated pay page, which drives the same webhook and steps as the real gateway."""
