"""The three statements of a turn, compiled once from a model's fields.

The ORM compiles a query each time that it runs, which for these cost several times as much as the database's own work.
The fields still convert every value, and the statements go through Django's cursor. No signal is sent.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)


def lock_row(model: type[M], pk: object) -> M:
    """Like `select_for_update().get(pk=pk)`."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(_select(model), [model._meta.pk.get_db_prep_value(pk, connection)])
        row = cursor.fetchone()
    if row is None:
        raise model.DoesNotExist  # type: ignore[attr-defined]
    values = list(row)
    for position, column, convert in _converters(model):
        values[position] = convert(values[position], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, list(_fields(model)), values)


def update_row(instance: Model, names: Sequence[str]) -> None:
    """Writes these attributes, like `save(update_fields=names)`."""
    model = type(instance)
    _execute(_update(model, tuple(names)), [instance], [*map(_fields(model).__getitem__, names), model._meta.pk])


def insert_rows(model: type[M], instances: Sequence[M]) -> None:
    """Like `bulk_create`, except that the instances are not told their ids."""
    if instances:
        _execute(_insert(model, len(instances)), instances, _given_fields(model))


def _execute(sql: str, instances: Sequence[Model], fields: Sequence[Field]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [
        field.get_db_prep_save(getattr(each, field.attname), connection) for each in instances for field in fields
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)


@cache
def _select(model: type[Model]) -> str:
    columns = ", ".join(_quote(field.column) for field in _fields(model).values())
    for_update = " FOR UPDATE" if connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""
    return f"SELECT {columns} FROM {_quote(model._meta.db_table)} WHERE {_equals(model._meta.pk)}{for_update}"


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> str:
    changes = ", ".join(_equals(_fields(model)[name]) for name in names)
    return f"UPDATE {_quote(model._meta.db_table)} SET {changes} WHERE {_equals(model._meta.pk)}"


@cache
def _insert(model: type[Model], count: int) -> str:
    columns = [_quote(field.column) for field in _given_fields(model)]
    row = f"({', '.join(['%s'] * len(columns))})"
    return f"INSERT INTO {_quote(model._meta.db_table)} ({', '.join(columns)}) VALUES {', '.join([row] * count)}"


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Callable[..., Any]]]:
    """What turns each stored value into Python's: first the database's converters, then the field's."""
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [field.get_col(model._meta.db_table) for field in _fields(model).values()]
    return [
        (position, column, convert)
        for position, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]


@cache
def _fields(model: type[Model]) -> Mapping[str, Field]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _given_fields(model: type[Model]) -> list[Field]:
    return [field for field in _fields(model).values() if field is not model._meta.auto_field]


def _equals(field: Field) -> str:
    return f"{_quote(field.column)} = %s"


def _quote(name: str | None) -> str:
    assert name
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name)
