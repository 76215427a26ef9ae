from bgv.payments.gateways.razorpay import SIGNATURE_HEADER, Razorpay  # noqa: F401
