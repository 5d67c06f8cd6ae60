"""Furniture and appliances."""

import numpy as np

from chance import Chance
from solids import Mesh, ball, box, cone, join, prism, rod


def legs(pick: Chance, width: float, depth: float, height: float) -> list[Mesh]:
    """Four legs, a pedestal, trestles or two panels."""
    radius = pick(0.015, 0.09) * min(width, depth)
    x, z = width / 2 * pick(0.7, 0.95), depth / 2 * pick(0.7, 0.95)
    style = pick.random()
    if style < 0.62:
        splay, taper, sides = pick.choice([1, 1, pick(1, 1.3)]), pick(0.9, 1.8), pick.choice([4, 8])
        parts = [
            rod((x * splay, 0, s * z * splay), (x, height, s * z), radius, taper, sides)
            for s in (-1, 1)
        ]
        if pick.often(0.3):
            rail = height * pick(0.2, 0.5)
            parts.append(rod((x, rail, -z), (x, rail, z), radius * 0.7))
        return [join(parts).paired()]
    if style < 0.82:
        reach = min(width, depth) * pick(0.22, 0.55)
        column = cone(radius * 1.5, radius * 1.5, height * 0.05, height)
        if pick.often(0.5):
            return [column, cone(reach, reach * pick(0.2, 1), 0, height * pick(0.02, 0.12))]
        foot, count = rod((reach, 0, 0), (0, height * pick(0.06, 0.35), 0), radius), pick.randint(
            3, 5
        )
        return [column] + [foot.turned(1, 2 * np.pi * i / count) for i in range(count)]
    if style < 0.9:
        return [rod((x, 0, s * z), (x, height, -s * z), radius).paired() for s in (-1, 1)]
    return [box(radius * 2, 0, height, depth * 0.95, x).paired()]


def table(pick: Chance) -> list[Mesh]:
    width, height, thickness = pick.choice([1, pick(1, 3.5)]), pick(0.25, 1.7), pick(0.02, 0.16)
    top = box(width, height, height + thickness, 1)
    if pick.often(0.3):
        top = cone(0.55, 0.55, height, height + thickness, 24).scaled(x=width)
    parts = [top] + legs(pick, width, 1, height)
    if pick.often(0.3):
        parts.append(box(width * 0.85, height * pick(0.7, 0.9), height, 0.85))
    if pick.often(0.15):
        parts.append(box(width * 0.8, height * 0.25, height * 0.3, 0.8))
    return parts + (clutter(pick, width, 1, height + thickness) if pick.often(0.15) else [])


def clutter(pick: Chance, width: float, depth: float, level: float) -> list[Mesh]:
    """Small things that stand on a surface."""
    parts = []
    for _ in range(pick.randint(1, 5)):
        size = min(width, depth) * pick(0.05, 0.25)
        thing = cone(
            size * 0.6, size * pick(0.1, 0.7), 0, size * pick(0.5, 3), pick.choice([4, 10])
        )
        parts.append(thing.moved(width * pick(-0.35, 0.35), level, depth * pick(-0.35, 0.3)))
    return parts


def seat(pick: Chance) -> list[Mesh]:
    """A chair, a bench or a sofa."""
    width, padded = pick.choice([pick(0.85, 1.3), pick(1.2, 3.5)]), pick.often(0.4)
    clearance = pick(0.02, 0.3) if padded else pick(0.6, 1.4)
    level = clearance + (pick(0.25, 0.5) if padded else pick(0.04, 0.18))
    height = pick(0.3, 0.7) if padded else pick(0.4, 1.3)
    thickness = pick(0.15, 0.3) if padded else pick(0.04, 0.15)
    back = [box(width, 0, height, thickness)]
    if not padded and pick.often(0.6):
        back = [
            box(width, height * pick(0.3, 0.8), height, thickness),
            box(0.08, 0, height, thickness, width / 2 - 0.04).paired(),
        ]
    parts = [
        box(width, clearance, level, 1),
        join(back).turned(0, -pick(0, 0.35)).moved(0, level - 0.03, thickness / 2 - 0.5),
    ]
    if padded or pick.often(0.3):
        parts.append(ball((0, level, 0.08), (width * 0.48, pick(0.04, 0.12), 0.45), 0.7))
    if pick.often(0.8 if padded else 0.3):
        arm = level + height * pick(0.3, 0.8)
        parts += [
            box(thickness, clearance if padded else arm - 0.06, arm, 0.95, width / 2).paired(),
            box(thickness, clearance, arm, 0.06, width / 2, 0.42).paired(),
        ]
    if padded and width > 1.8 and pick.often(0.4):  # A chaise at one end.
        parts.append(box(width * 0.35, clearance, level, pick(0.3, 2), width * 0.325, 0.5))
    return parts + legs(pick, width, 1, clearance)


def bed(pick: Chance) -> list[Mesh]:
    width, clearance = pick(0.45, 1), pick(0.005, 0.14)
    level = clearance + pick(0.08, 0.2)
    parts = [
        box(width, clearance, level - 0.04, 1),
        ball((0, level - 0.04, 0), (width * 0.49, 0.06, 0.49), 0.8),
        box(width, clearance, level + pick(0.05, 0.35), 0.04, 0, -0.5),
    ]
    if pick.often(0.7):
        parts.append(ball((width / 4, level + 0.03, -0.37), (width / 5, 0.04, 0.09), 0.5).paired())
    if pick.often(0.4):
        parts.append(box(width, clearance, level + pick(0.01, 0.1), 0.04, 0, 0.5))
    return parts + legs(pick, width, 1, clearance)


def doors(pick: Chance, width: float, low: float, high: float) -> list[Mesh]:
    """Doors or drawers with their handles, on the plane z = 0."""
    rows, columns = pick.randint(1, 4), pick.choice([1, 1, 2, 2, 3])
    relief, handle, gap = pick(0.002, 0.07), pick(0.01, 0.12), pick(0.85, 0.99)
    edges = np.linspace(0, 1, rows + 1) ** pick(0.6, 1.1) * (high - low) + low
    span, upright, rise, grip = width / columns, pick.often(0.35), pick(0.5, 0.92), pick(0.1, 0.8)
    parts = []
    for column in range(columns):
        x = (column + 0.5) * span - width / 2
        for bottom, top in zip(edges, edges[1:]):
            parts.append(box(span * gap, top - (top - bottom) * gap, top, 2 * relief, x))
            y = bottom + (top - bottom) * rise
            if upright:
                parts.append(
                    box(
                        0.04,
                        y - (top - bottom) * grip / 2,
                        y,
                        handle,
                        x + span * 0.35 * (-1) ** column,
                        relief + handle / 2,
                    )
                )
            else:
                parts.append(box(span * grip, y - 0.04, y, handle, x, relief + handle / 2))
    return parts


def cabinet(pick: Chance) -> list[Mesh]:
    """Also a fridge, a cooker or a sink."""
    width = pick(0.7, 2.8)
    height = max(width * pick(0.45, 2.4), 0.7)
    foot, inset = pick.choice([0, 0, pick(0.01, 0.2), pick(0.05, 0.18)]), pick(0.03, 0.15)
    rounded = ball(
        (0, (foot + height) / 2, 0), (width / 2, (height - foot) / 2, 0.5), pick(0.85, 0.97)
    )
    parts = [rounded if pick.often(0.2) else box(width, foot, height, 1)]
    parts += [
        door.moved(z=0.5)
        for door in doors(pick, width * 0.97, foot + pick(0.01, 0.15), height * pick(0.85, 1))
    ]
    if foot > 0 and pick.often(0.5):
        parts += [box(0.1, 0, foot, 0.1, width / 2 - inset, z).paired() for z in (-0.4, 0.4)]
    elif foot > 0:
        parts.append(box(width * pick.choice([1, 0.92, 1.04]), 0, foot, 1 - inset, 0, -inset / 2))
    if pick.often(0.35):
        lip = pick(0.01, 0.1)
        parts.append(box(width + 2 * lip, height, height + pick(0.02, 0.12), 1 + lip, 0, lip / 2))
    if height < 1.9 and pick.often(0.3):
        burner = cone(0.16, 0.14, height, height + pick(0.02, 0.15), 10)
        parts += [burner.moved(width / 4, 0, z).paired() for z in (-0.2, 0.22)]
    if height < 1.9 and pick.often(0.25):
        parts.append(box(width, height, height + pick(0.08, 0.4), 0.1, 0, -0.45))
    return parts + (clutter(pick, width, 1, height) if height < 1.9 and pick.often(0.15) else [])


def shelves(pick: Chance) -> list[Mesh]:
    width, height, board, foot = pick(1.2, 4), pick(2, 6), pick(0.04, 0.12), pick(0.05, 0.4)
    levels = np.linspace(foot, height - board, pick.randint(3, 7))
    parts = [box(board, 0, height, 1, width / 2).paired(), box(width, foot, height, 0.03, 0, -0.5)]
    parts += [box(width, y, y + board, 1) for y in levels]
    for y in levels[: -1 if pick.often(0.5) else 0]:
        parts += clutter(pick, width, 1, y) + [
            box(width * pick(0.1, 0.5), y, y + 0.5, 0.7, pick(-0.3, 0.3))
        ]
    return parts


def screen(pick: Chance) -> list[Mesh]:
    """A laptop, a monitor or a standing frame."""
    width, thickness, rim = pick(0.75, 1.8), pick(0.02, 0.1), pick(0.02, 0.12)
    panel = join(
        [
            box(width, 0, 1, thickness),
            box(rim, 0, 1, thickness * 1.4, width / 2).paired(),
            box(width, 0, rim, thickness * 1.4),
            box(width, 1 - rim, 1, thickness * 1.4),
        ]
    )
    style = pick.random()
    if style < 0.4:
        keys = [
            box(width * 0.8, 0, thickness + 0.012, 0.06, 0, z) for z in np.arange(0.15, 0.6, 0.09)
        ]
        return [panel.turned(0, -pick(0, 0.5)), box(width, 0, thickness, 1, 0, 0.5)] + keys
    if style < 0.85:
        lift = pick(0.05, 0.4)
        return [
            panel.moved(y=lift),
            ball((0, lift + 0.5, -0.05), (width * 0.4, 0.4, pick(0.03, 0.5)), 0.5),
            box(0.12, 0, lift + 0.3, 0.06, 0, -0.08),
            box(width * pick(0.3, 0.7), 0, 0.03, pick(0.3, 0.6)),
        ]
    return [panel.turned(0, -0.25), rod((0, 0, -0.45), (0, 0.6, -0.16), 0.05, sides=4)]


def machine(pick: Chance) -> list[Mesh]:
    """A base with something upright at its back: a coffee maker, a toilet, a piano, a desk."""
    width, level, depth = pick(0.5, 1.8), pick(0.08, 0.9), pick(0.2, 0.6)
    height = level + pick(0.3, 1.1)
    parts = [box(width, 0, height, depth, 0, depth / 2 - 0.5)]
    style = pick.random()
    if style < 0.35:
        bowl = cone(0.25, 0.42, 0, level + 0.2).scaled(x=min(width, 1)).moved(z=0.15)
        return [bowl, parts[0].scaled(x=min(1, 0.8 / width))]
    if style < 0.7:
        head = box(width, height * pick(0.65, 0.9), height, pick(0.6, 1), 0, 0).moved(z=-0.02)
        jug = cone(0.28, 0.22, 0, height * 0.55).scaled(x=min(width, 1)).moved(z=0.2)
        return parts + [box(width, 0, level * 0.3, 1), head] + [jug] * pick.often(0.6)
    return parts + [box(width, level, level + 0.1, 1)] + legs(pick, width, 1, level)


def console(pick: Chance) -> list[Mesh]:
    """A low thing with keys or knobs on top."""
    width, height, foot = pick(0.8, 4), pick(0.03, 0.45), pick(0.005, 0.04)
    back = height * pick.choice([1, pick(1, 1.8)])
    parts = [prism([(-0.5, 0), (0.5, 0), (0.5, height), (-0.5, back)], width)]
    columns, rise, fill = pick.randint(2, 14), pick(0.01, 0.1), pick(0.5, 0.9)
    for z in np.linspace(0.3, -0.25, pick.randint(1, 4)):
        top = height + (back - height) * (0.5 - z) + rise
        parts += [
            box(width * 0.8 * fill / columns, height / 2, top, 0.15, x, z)
            for x in np.linspace(-0.38, 0.38, columns) * width
        ]
    feet = [box(0.1, -foot, 0, 0.1, width * 0.4, z).paired() for z in (-0.4, 0.4)]
    return parts + (feet if pick.often(0.4) else [])


def framework(pick: Chance) -> list[Mesh]:
    """Tubes: a swing, a mast, a canopy or a tank on stilts."""
    width, height, radius = pick.choice([1, pick(1, 2.5)]), pick(0.8, 4), pick(0.015, 0.06)
    lean = pick.choice([pick(0.02, 0.3), pick(0.5, 1)])
    top_x = width / 2 * (lean if width == 1 else 1)
    parts = [
        rod((width / 2, 0, s / 2), (top_x, height, s * lean / 2), radius).paired() for s in (-1, 1)
    ]
    for t in np.linspace(pick(0.15, 0.5), 1, pick.randint(2, 6)):
        x, z = width / 2 + (top_x - width / 2) * t, (1 + (lean - 1) * t) / 2
        parts.append(rod((x, height * t, -z), (x, height * t, z), radius).paired())
        parts += [rod((-x, height * t, s * z), (x, height * t, s * z), radius) for s in (-1, 1)]
    if lean > 0.4:
        eaves = height + pick.choice([0.02, pick(0.4, 1.2)])
        parts += [
            cone(0.6, 0.6, height, eaves).scaled(x=width),
            cone(0.7, 0, eaves, eaves + pick(0.1, 0.6), pick.choice([4, 12])).scaled(x=width),
        ]
    return parts
