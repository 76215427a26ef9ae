"""Drives both journeys while processes are killed and services fail: see docs/deployment.md."""
