from tests.bgv.conftest import agency, gateway, own_files, pan_lite, payer  # noqa: F401
