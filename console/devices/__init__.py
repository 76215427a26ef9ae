"""Carrying on with a conversation on another device."""
