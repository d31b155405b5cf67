"""The study's inputs, each with the recipe that turns its wiring into a network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ... import data
from ...builders.connectome import Wiring
from ...builders.io.files import short_names
from ...builders.preparation import Preparation
from ...builders.tables.links import spelling_keys
from ...core import Graph
from ...data.loading import Input, inputs_for

_BUNDLED = ["varshney-2011", "cook-2019-hermaphrodite"]
_TALK_RECIPE = {"synapses": "both", "weights": "presence", "direction": "reversed", "loops": False}
_PLAIN_RECIPE = {"synapses": "both", "weights": "counts", "direction": "signal", "loops": True}
_RECIPE_OPTIONS = (*_PLAIN_RECIPE, "neurons", "min_weight")
# A worm has about 1,000 cells, and even a table of its head alone names over 100 known neurons.
_MOST_WORM_CELLS = 2000
_LEAST_KNOWN_NEURONS = 100
_WITVLIET_STAGES = ("L1", "L1", "L1", "L1", "L2", "L3", "adult", "adult")
# The names that `growing_worms` gives to the four larvae of the first stage.
FIRST_LARVAE = ("1 (L1)", "2 (L1)", "3 (L1)", "4 (L1)")


@dataclass(frozen=True, eq=False)
class Animal:
    """One input: its wiring, and the options of `Wiring.to_graph` that the study uses for it."""

    name: str
    wiring: Wiring
    recipe: dict[str, Any]
    preparation: Preparation = field(default_factory=Preparation)

    @property
    def is_worm(self) -> bool:
        """Whether the nodes are the neurons of C. elegans, and not groups of them."""
        return _is_worm(self.wiring) and self.preparation.group_by is None

    def network(self, **changes: Any) -> Graph:
        """Build the network by the recipe, with these options changed."""
        neurons = data.worm_neurons() if _is_worm(self.wiring) else None
        options: dict[str, Any] = {"neurons": neurons} | self.recipe | changes
        return self.preparation.apply(self.wiring.to_graph(**options))


def _is_worm(wiring: Wiring) -> bool:
    cell_count = len(wiring.labels)
    if cell_count >= _MOST_WORM_CELLS:
        return False
    is_known = spelling_keys(wiring.labels).isin(spelling_keys(data.worm_neurons().index))
    return bool(is_known.sum() >= max(_LEAST_KNOWN_NEURONS, cell_count / 2))


def read_animals(
    inputs: Input | Sequence[Input],
    chosen: Mapping[str, Any],
    reading: Mapping[str, Any],
    preparation: Preparation,
) -> list[Animal]:
    """Read the inputs. The first sets the default recipe for all, so that they can be compared.

    A dataset's declared options replace the defaults, and the user's `chosen` ones replace both.
    """
    datasets = inputs_for("connectome", inputs or _BUNDLED)
    wirings = [data.wiring(dataset, **reading) for dataset in datasets]
    names = short_names(dataset.name for dataset in datasets)
    defaults: dict[str, Any] = dict(_TALK_RECIPE if _is_worm(wirings[0]) else _PLAIN_RECIPE)
    if wirings[0].is_stored:
        defaults["weights"] = "counts"
    typed = {key: value for key, value in chosen.items() if value}
    animals = []
    for name, wiring, dataset in zip(names, wirings, datasets, strict=True):
        declared = {key: value for key, value in dataset.options.items() if key in _RECIPE_OPTIONS}
        steps = _for_others(preparation) if animals else preparation
        animals.append(Animal(name, wiring, defaults | declared | typed, steps))
    return animals


def _for_others(preparation: Preparation) -> Preparation:
    """Other animals need attributes only to be grouped, so their cells need not be in the table."""
    return Preparation() if preparation.group_by is None else preparation


def variant_networks(animal: Animal, others: Sequence[Animal]) -> dict[str, Graph]:
    """The animal's network with the other kind of weights, then the other animals' networks."""
    weights = "counts" if animal.recipe["weights"] == "presence" else "presence"
    reweighted = {f"weights as {weights}": animal.network(weights=weights)}
    return reweighted | {other.name: other.network() for other in others}


def growing_worms(adult: Animal) -> dict[str, Graph]:
    """Witvliet's eight brains, from birth to adulthood, each built as `adult` is."""
    brains = {}
    for number, stage in enumerate(_WITVLIET_STAGES, 1):
        name = f"{number} ({stage})"
        wiring = data.wiring(f"witvliet-2021-{number}")
        brains[name] = Animal(name, wiring, adult.recipe, _for_others(adult.preparation)).network()
    return brains
