"""Lets one prepared statement take a list of any length, as a single parameter of JSON text."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json
from sqlalchemy import ColumnElement, Text, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler


class IsListed(ColumnElement[bool]):
    """Whether the column's value is in the named parameter, which `listed` makes."""

    inherit_cache = False

    def __init__(self, column: ColumnElement[Any], parameter: str) -> None:
        self.column, self.parameter = column, bindparam(parameter, type_=Text)


def listed(values: Iterable[str | int]) -> str:
    return to_json(list(values)).decode()


@compiles(IsListed, "sqlite")
def _on_sqlite(condition: IsListed, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(part, **options) for part in (condition.column, condition.parameter))
    return f"{column} IN (SELECT value FROM json_each({values}))"


@compiles(IsListed, "postgresql")
def _on_postgres(condition: IsListed, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(part, **options) for part in (condition.column, condition.parameter))
    element = condition.column.type.compile(compiler.dialect)
    return f"{column} = ANY(ARRAY(SELECT json_array_elements_text({values}::json))::{element}[])"
