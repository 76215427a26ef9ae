"""From typed text to meanings. docs/understanding.md describes it."""
