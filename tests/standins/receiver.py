from tests.standins.server import Response, StandIn


class Receiver(StandIn):
    """Someone's webhook endpoint."""

    def answer(self, request):
        return Response({})
