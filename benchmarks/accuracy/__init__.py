"""Scores the product's readers on labelled cases."""
