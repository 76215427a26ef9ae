"""The partner API, and webhooks to and from partners. docs/partners.md is their manual."""
