"""A pay page and a provider, both simulated. They drive the same webhook and steps as the real services."""
