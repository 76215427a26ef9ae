"""A person's copy of their data, its erasure, and how long it is kept. docs/privacy.md describes them."""
