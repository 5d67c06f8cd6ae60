"""Things that drive, fly and float."""

import numpy as np

from chance import Chance
from solids import Mesh, ball, box, cone, join, lathe, prism, rod


def wheel(radius: float, width: float, hollow: float) -> Mesh:
    inner, hub = radius * 0.65, width / 2 * hollow
    profile = [
        (0, -hub),
        (inner, -hub),
        (inner, -width / 2),
        (radius, -width / 2),
        (radius, width / 2),
        (inner, width / 2),
        (inner, hub),
        (0, hub),
    ]
    return lathe(profile, 14).turned(2, np.pi / 2).moved(y=radius)


def car_body(pick: Chance, half: float, floor: float, belt: float, roof: float) -> list[Mesh]:
    """A saloon, a hatchback, a van, a pickup or a lorry."""
    style = pick.choice(["saloon", "hatchback", "van", "pickup", "lorry", "lorry"])
    bonnet = half * (pick(0.05, 0.4) if style in ("van", "lorry") else pick(0.4, 0.7))
    nose, rake = belt - (belt - floor) * pick(0.05, 0.4), (roof - belt) * pick(0.2, 1.5)
    screen = half - bonnet
    rear = {
        "saloon": -half * pick(0.6, 0.8),
        "pickup": screen - rake - half * 0.45,
        "lorry": screen - rake - half * 0.3,
    }.get(style, -half * 0.98)
    slope = (roof - belt) * (pick(0.4, 1) if style == "saloon" else pick(0.01, 0.4))
    parts = [
        prism([(-half, floor), (half, floor), (half, nose), (screen, belt), (-half, belt)], 1),
        prism(
            [
                (rear, belt),
                (screen, belt),
                (max(screen - rake, rear + slope), roof),
                (rear + slope, roof),
            ],
            pick(0.75, 0.98),
        ),
    ]
    if style == "lorry":
        parts.append(
            box(
                pick(1, 1.1),
                belt * 0.8,
                roof * pick(0.85, 1.4),
                rear + half - 0.03,
                0,
                (rear - half) / 2,
            )
        )
    if style == "pickup":
        rail = belt + (roof - belt) * 0.25
        parts += [
            box(0.08, belt, rail, rear + half, 0.46, (rear - half) / 2).paired(),
            box(1, belt, rail, 0.06, 0, 0.03 - half),
        ]
    if pick.often(0.4):
        parts.append(box(0.25, belt, belt + 0.1, 0.05, 0.5, screen - 0.1).paired())
    return parts


def car(pick: Chance) -> list[Mesh]:
    half, radius = pick(0.85, 1.8), pick(0.15, 0.27)
    floor = radius * pick(0.5, 1.2)
    belt = floor + pick(0.3, 0.55)
    parts = car_body(pick, half, floor, belt, belt + pick(0.22, 0.6))
    tyre, track = wheel(radius, pick(0.12, 0.26), pick(0.2, 1)), pick(0.4, 0.52)
    parts += [tyre.moved(track, 0, side * half * pick(0.52, 0.7)).paired() for side in (-1, 1)]
    parts += [box(0.9, floor, floor + 0.12, pick(0.05, 0.2), 0, z) for z in (-half, half)]
    return parts + [box(0.18, floor + 0.16, floor + 0.25, 0.06, 0.33, half).paired()]


def cycle(pick: Chance) -> list[Mesh]:
    radius, tube, bars = pick(0.25, 0.36), pick(0.015, 0.05), pick(0.9, 1.15)
    tyre = wheel(radius, tube * 3, 0.1)
    joints = [(0, radius, -0.55), (0, 0.85, -0.25), (0, 0.3, -0.05), (0, 0.85, 0.35)]
    parts = [
        tyre.moved(z=0.55),
        tyre.moved(z=-0.55),
        ball((0, 0.88, -0.27), (0.1, 0.04, 0.18)),
        rod((0, radius, 0.55), (0, bars, 0.3), tube),
        rod((-0.3, bars, 0.3), (0.3, bars, 0.3), tube),
    ]
    parts += [rod(start, end, tube) for start, end in zip(joints, joints[1:])]
    return parts + [ball((0, 0.58, 0), (0.17, 0.3, 0.4), 0.3)] * pick.often(0.5)


def aircraft(pick: Chance) -> list[Mesh]:
    radius, span, chord, sweep = pick(0.08, 0.2), pick(0.7, 1.5), pick(0.2, 0.45), pick(0, 0.5)
    fin = prism([(-1, 0), (-0.7, 0), (-0.9, pick(0.25, 0.5)), (-1.02, 0.3)], 0.02)
    parts = [
        ball((0, 0, 0.35), (radius, radius * pick(1, 1.5), 0.6), 0.2),
        fin,
        rod((0, 0, 0.2), (0, 0.05, -1), radius * 0.9, 0.25),
        box(0.7, 0.05, 0.07, 0.16, 0, -0.9),
    ]
    if pick.often(0.25):
        blade, count = box(0.08, radius * 2, radius * 2 + 0.01, 1, 0, 0.5), pick.randint(2, 4)
        parts += [blade.turned(1, 0.6 + 2 * np.pi * i / count).moved(z=0.3) for i in range(count)]
        return parts + [rod((0.2, -radius * 2, -0.1), (0.2, -radius * 2, 0.8), 0.015).paired()]
    wing = (
        ball((span / 2, 0, 0), (span / 2, 0.02, chord / 2), 0.5)
        .turned(1, sweep)
        .turned(2, pick(0, 0.1))
    )
    parts += [
        wing.moved(0, side * radius, 0.35).paired()
        for side in pick.choice([[-0.5], [1.0], [-1.0, 1.6]])
    ]
    gear = join([wheel(0.07, 0.04, 1), rod((0, 0.07, 0), (-0.15, 0.25, 0), 0.015)])
    return parts + [gear.moved(0.22, -radius - 0.22, 0.45).paired()] * pick.often(0.6)


def boat(pick: Chance) -> list[Mesh]:
    length, height, deck = pick(2, 4), pick(0.35, 0.7), pick(0.2, 0.95)
    hull = lathe(
        [
            (0, 0),
            (pick(0.02, 0.3), 0.02),
            (0.42, height / 2),
            (0.5, height),
            (0.46, height),
            (0.33, height * deck),
            (0, height * deck),
        ]
    ).scaled(z=length)
    hull.vertices[:, 2] = np.maximum(hull.vertices[:, 2], -length * pick(0.3, 0.5))
    if deck < 0.5:
        return [hull] + [box(0.8, height * 0.7, height * 0.76, 0.2, 0, z) for z in (-0.4, 0.3)]
    parts = [hull, box(0.55, height / 2, height + pick(0.2, 0.6), length * 0.25, 0, -length * 0.12)]
    for z in np.linspace(0.1, -0.2, pick.randint(0, 3)) * length:
        top = length * pick(0.5, 0.9)
        parts += [
            cone(0.04, 0.02, 0.1, top).moved(z=z),
            box(pick(0.7, 1.3), top / 2, top * 0.9, 0.03, 0, z),
        ]
    return parts
