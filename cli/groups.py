"""Lets several commands share a group of options."""

import inspect
import operator
from collections.abc import Callable
from functools import reduce, wraps
from typing import Any

from .output import refuse_to_replace_inputs


def with_groups(**groups: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options of some groups.

    A group is a function whose parameters are options. It is called with what was typed, and the
    command gets its result under the keyword used here. The dictionaries that a list of groups
    return are merged into one.
    """
    listed = {name: each if isinstance(each, list) else [each] for name, each in groups.items()}
    options_of = {
        group: inspect.signature(group).parameters for each in listed.values() for group in each
    }

    def call(group: Callable[..., Any], given: dict[str, Any]) -> Any:
        """Call a group with its options, and take them out of `given`."""
        return group(**{option: given.pop(option) for option in options_of[group]})

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**given: Any) -> None:
            refuse_to_replace_inputs(given)
            for name, each in listed.items():
                given[name] = reduce(operator.or_, [call(group, given) for group in each])
            command(**given)

        # Typer reads the options from the signature, so that must show the groups' too.
        own = inspect.signature(command).parameters
        parameters = [parameter for name, parameter in own.items() if name not in groups]
        parameters += [parameter for group in options_of.values() for parameter in group.values()]
        keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
        vars(run)["__signature__"] = inspect.Signature(keywords)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in keywords}
        return run

    return decorate
