"""What commands share when they make a network of each record or window of a sequence file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any

from typer import BadParameter, Option, echo

from .groups import with_groups
from .output import output


@dataclass(frozen=True)
class Parts:
    """How sequences are cut: into records, or, if there is a `window`, into windows."""

    window: int | None
    step: int | None

    @property
    def noun(self) -> str:
        """What one part is called, in messages and as the name of a column."""
        return "record" if self.window is None else "window"

    def load(self, files: Sequence[str], reading: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        """Yield each part's name and network, and say at the end how many there were."""
        from ..core.wording import counted, printable
        from ..data.loading import networks_of_parts

        count = 0
        for named in networks_of_parts(files, window=self.window, step=self.step, **reading):
            count += 1
            yield named
        inputs = files[0] if len(files) == 1 else counted(len(files), "file")
        echo(printable(f"{inputs}: {counted(count, self.noun)}"), err=True)

    def table(self, file: str, reading: Any, table_of: Callable[[Any], Any]) -> Any:
        """Join the tables of all the parts into one, whose first column names the part."""
        import pandas as pd

        from ..core import ConvergenceError, InputError
        from ..core.graphs.annotated import annotated_if_of_nodes

        tables = {}
        for name, graph in self.load([file], reading):
            try:
                table = table_of(graph)
            except (ConvergenceError, InputError) as error:
                error.args = (f"{self.noun} {name}: {error}",)
                raise
            if reading.lists_attributes:
                table = annotated_if_of_nodes(table, graph.attributes)
            tables[name] = table
        return pd.concat(tables, names=[self.noun])


def chosen_parts(
    per_record: Annotated[
        bool, Option("--per-record", help="Make a network of each record of a sequence file.")
    ] = False,
    window: Annotated[
        int | None,
        Option(min=1, help="Make a network of each window of this many letters along a record."),
    ] = None,
    step: Annotated[
        int | None,
        Option(min=1, help="Start a window every so many letters. By default none overlap."),
    ] = None,
) -> Parts | None:
    """Collect the options that cut sequences into parts."""
    if step and not window:
        raise BadParameter("--step needs --window")
    return Parts(window, step) if per_record or window else None


takes_parts = with_groups(parts=chosen_parts)


@wraps(output)
def output_of_parts(**typed: Any) -> Callable[..., None]:
    """Like `output`, but in a table of `parts`, people get the first `most` rows of each."""
    show = output(**typed)
    is_for_people = typed["format"] == "table" or not (typed["format"] or typed["output"])

    def show_parts(result: Any, most: int | None = None, parts: Parts | None = None) -> None:
        if parts and most and is_for_people:
            show(result.groupby(parts.noun, sort=False).head(most))
        else:
            show(result, most)

    return show_parts
