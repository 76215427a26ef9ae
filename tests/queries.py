from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_of(work):
    with CaptureQueriesContext(connection) as made:
        work()
    return [query["sql"] for query in made]
