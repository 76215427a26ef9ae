from bgv.payments.gateways.base import Gateway  # noqa: F401
