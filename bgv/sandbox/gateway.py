from bgv.payments.gateways.sandbox import SandboxGateway  # noqa: F401
