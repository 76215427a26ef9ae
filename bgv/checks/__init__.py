"""Ordering checks, and what comes back. docs/providers.md describes each provider."""
