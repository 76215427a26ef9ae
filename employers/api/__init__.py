"""A client's own API: the partner API's parts, over invitations and credit."""
