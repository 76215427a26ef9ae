from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from core.errors import TemporaryError


class BucketStorage(S3Storage):
    # An upload waits for this on a web thread, and boto3 would keep trying for five minutes.
    client_config = Config(connect_timeout=3, read_timeout=15, retries={"mode": "standard", "total_max_attempts": 2})

    @cached_property
    def connection(self) -> Any:
        """One for the process, as the library's bucket is. One for each thread would take megabytes each."""
        return super().connection

    def _save(self, name: str, content: File) -> str:
        with as_temporary_error():
            return super()._save(name, content)

    def exists(self, name: str) -> bool:
        with as_temporary_error():
            return super().exists(name)


@contextmanager
def as_temporary_error() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise TemporaryError(f"S3_BUCKET cannot be used: {error}") from error
