"""The Hugging Face hub, as far as downloading a file goes."""

import hashlib

from chat.understanding.encoder import REPOSITORY, REVISION
from tests.standins.server import Response, StandIn, _Handler


class Handler(_Handler):
    do_HEAD = _Handler.do_POST  # noqa: N815


class Hub(StandIn):
    def __init__(self, files):
        super().__init__()
        self._server.RequestHandlerClass = Handler
        self.files = {f"/{REPOSITORY}/resolve/{REVISION}/{name}": content for name, content in files.items()}

    def answer(self, request):
        if (content := self.files.get(request.path)) is None:
            return Response(b"", 404)
        headers = {
            "X-Repo-Commit": REVISION,
            "ETag": hashlib.sha256(content).hexdigest(),
            "X-Linked-Size": str(len(content)),
        }
        return Response(content if request.method == "GET" else b"", headers=headers)
