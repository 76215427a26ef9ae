"""Reaching employers, institutions and referees."""
