"""Scores the product on labelled cases."""
