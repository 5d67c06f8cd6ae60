"""Generated shapes. Each stands on +Y, and faces +Z if it has a front."""

from typing import Callable, NamedTuple

from chance import Chance
from families import creatures, furniture, parts, places, vehicles, vessels
from solids import Mesh


class Family(NamedTuple):
    make: Callable[[Chance], list[Mesh]]
    label: str  # As in examples.py.
    weight: float
    cloud_odds: float = 0.15


FAMILIES = [
    Family(furniture.table, "sides", 3),
    Family(furniture.seat, "front", 4),
    Family(furniture.bed, "front", 1),
    Family(furniture.cabinet, "front", 5),
    Family(furniture.shelves, "front", 1),
    Family(furniture.screen, "front", 1),
    Family(furniture.machine, "front", 1.5),
    Family(furniture.console, "up", 1),
    Family(furniture.framework, "sides", 1),
    Family(vehicles.car, "front", 4),
    Family(vehicles.cycle, "front", 0.5),
    Family(vehicles.aircraft, "front", 1),
    Family(vehicles.boat, "front", 1),
    Family(creatures.quadruped, "front", 2),
    Family(creatures.biped, "front", 2),
    Family(creatures.bug, "front", 0.7),
    Family(creatures.bird, "front", 0.7),
    Family(creatures.head, "front", 1),
    Family(creatures.animal_head, "front", 0.6),
    Family(creatures.tree, "sides", 1),
    Family(creatures.potted_plant, "sides", 1),
    Family(vessels.bottle, "sides", 2.5),
    Family(vessels.cup, "sides", 3),
    Family(vessels.teapot, "sides", 1),
    Family(vessels.lamp, "sides", 1.5),
    Family(vessels.monument, "sides", 1),
    Family(places.house, "sides", 2.5),
    Family(places.post, "sides", 1.5),
    Family(places.terrain, "sides", 1.5, 0.5),
    Family(places.room, "sides", 3.5, 0.5),
    Family(places.diorama, "sides", 1),
    Family(parts.abstract, "nothing", 3),
    Family(parts.samples, "nothing", 2.5),
    Family(parts.dust, "nothing", 0.7, 0.8),
]
