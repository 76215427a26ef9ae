import secrets

import pytest
from cryptography.fernet import Fernet

from tests.services import S3, PostgreSQL, Redis


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as postgresql:
        yield postgresql


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with S3(tmp_path_factory.mktemp("s3")) as s3:
        yield s3


@pytest.fixture(scope="module")
def shared(postgresql, redis, s3):
    """The settings that every machine of one installation has."""
    keys = {"SECRET_KEY": secrets.token_urlsafe(48), "ENCRYPTION_KEYS": Fernet.generate_key().decode()}
    return {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url, **s3.settings, **keys}
