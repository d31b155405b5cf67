"""Lets several commands share a group of options."""

import inspect
import operator
from collections.abc import Callable
from functools import reduce, wraps
from typing import Any

from .output import refuse_to_replace_inputs


def with_groups(**groups: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command each group's options; the group's result arrives under the group's name.

    A list of groups arrives as one merged dictionary.
    """
    parts = {name: each if isinstance(each, list) else [each] for name, each in groups.items()}
    members = {part: inspect.signature(part).parameters for each in parts.values() for part in each}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**given: Any) -> None:
            refuse_to_replace_inputs(given)
            for name, each in parts.items():
                results = [
                    part(**{option: given.pop(option) for option in members[part]}) for part in each
                ]
                given[name] = reduce(operator.or_, results)
            command(**given)

        own = inspect.signature(command).parameters
        parameters = [parameter for name, parameter in own.items() if name not in groups]
        parameters += [parameter for group in members.values() for parameter in group.values()]
        keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
        vars(run)["__signature__"] = inspect.Signature(keywords)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in keywords}
        return run

    return decorate
