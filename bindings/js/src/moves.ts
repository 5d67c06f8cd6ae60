// These leave the near and far planes alone: follow them with fitPlanes.
import { run } from "./generated/extras.js";
import * as layout from "./generated/layouts.js";
import type { Camera, OrbitStyle, Vec2, Vec3 } from "./generated/layouts.js";

export interface ZoomOptions {
  /** The point that keeps its pixel. Default: the target. */
  toward?: Vec3;
  minDistance?: number;
  maxDistance?: number;
}

/** Multiplies the distance to the target by `factor`, so 0.9 moves in by a tenth. */
export const zoom = (
  camera: Camera,
  factor: number,
  { toward, minDistance = 0, maxDistance = Infinity }: ZoomOptions = {},
): Camera =>
  run((m) =>
    m.edit(camera, (at) =>
      toward
        ? m.c.pvy_zoom_toward(at, m.put(layout.vec3, toward), factor, minDistance, maxDistance)
        : m.c.pvy_zoom(at, factor, minDistance, maxDistance),
    ),
  );

/** Moves eye and target along the camera's right and up, in model units. */
export const pan = (camera: Camera, right: number, up: number): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_pan(at, right, up)));

/** Pans until the point appears at the pixel. */
export const panToPixel = (camera: Camera, point: Vec3, pixel: Vec2): Camera =>
  run((m) =>
    m.edit(camera, (at) =>
      m.c.pvy_pan_to_pixel(at, m.put(layout.vec3, point), m.put(layout.vec2, pixel)),
    ),
  );

export interface OrbitOptions {
  /** It keeps its pixel. Default: the target. */
  pivot?: Vec3;
  style?: OrbitStyle;
}

/** A positive yaw carries the eye to its right, and a positive pitch carries it up. */
export const orbit = (
  camera: Camera,
  yaw: number,
  pitch: number,
  { pivot, style = "turntable" }: OrbitOptions = {},
): Camera =>
  run((m) =>
    m.edit(camera, (at) =>
      m.c.pvy_orbit(
        at,
        m.putOptional(layout.vec3, pivot),
        yaw,
        pitch,
        layout.orbitStyle.numberOf(style),
      ),
    ),
  );

/** A positive angle turns the picture clockwise, about the pivot or else the target. */
export const roll = (camera: Camera, angle: number, pivot?: Vec3): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_roll(at, m.putOptional(layout.vec3, pivot), angle)));

export interface BandOptions {
  minElevation?: number;
  maxElevation?: number;
  /** Each gives another set of views. */
  seed?: number;
}

/** Turns to one of `count` upright views that are spread evenly all round, or over a band. */
export const setViewAround = (
  camera: Camera,
  index: number,
  count: number,
  band?: BandOptions,
): Camera =>
  run((m) =>
    m.edit(camera, (at) =>
      band
        ? m.c.pvy_set_view_in_band(
            at,
            index,
            count,
            band.minElevation ?? -Math.PI / 2,
            band.maxElevation ?? Math.PI / 2,
            band.seed ?? 0,
          )
        : m.c.pvy_set_view_around(at, index, count),
    ),
  );
