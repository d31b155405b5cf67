"""The command-line options of the table reader, made from the fields of `TableOptions`."""

from dataclasses import Field
from inspect import Parameter, Signature
from typing import Annotated, Any, get_args

from typer import BadParameter, Option

from ..builders.tables.options import TABLE_OPTIONS, Switch


def table(**typed: Any) -> dict[str, Any]:
    """Turn the table options that were typed into the reader's keywords."""
    keywords = {}
    for name, option in TABLE_OPTIONS.items():
        value = typed[name]
        if typed.get(f"no_{name}"):
            if value:
                raise BadParameter("a column cannot be both chosen and switched off")
            keywords[name] = False
        elif isinstance(value, str):
            keywords[name] = _value_of(option, value)
        elif value is not None:
            keywords[name] = value
    return keywords


def _value_of(option: Field, text: str) -> str | int:
    if int in get_args(option.type) and text.isdecimal():
        return int(text)
    return option.metadata["spellings"].get(text, text)


def _parameters_of(option: Field) -> list[Parameter]:
    """Make the option itself and, for a column that can be switched off, its `--no-` flag."""
    help = option.metadata["help"]
    if words := [word for word in option.metadata["spellings"] if word.isalpha()]:
        help += f" You may write {' or '.join(map(repr, words))}."
    typed_as: Any = Switch if option.type == Switch else str | None
    parameters = [_keyword(option.name, Annotated[typed_as, Option(help=help)], None)]
    if option.metadata["off"]:
        flag = Option(f"--no-{option.name.replace('_', '-')}", help=option.metadata["off"])
        parameters.append(_keyword(f"no_{option.name}", Annotated[bool, flag], False))
    return parameters


def _keyword(name: str, annotation: Any, default: Any) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


# Typer reads a command's options from its signature.
vars(table)["__signature__"] = Signature(
    [parameter for option in TABLE_OPTIONS.values() for parameter in _parameters_of(option)]
)
