from bgv.payments.gateways import current_gateway  # noqa: F401
