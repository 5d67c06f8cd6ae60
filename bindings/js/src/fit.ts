// Every fit keeps the camera's direction, roll and field of view. It moves the eye, sets the near and
// far planes and, in orthographic, scales the lens.
import * as layout from "./generated/layouts.js";
import type { Box, Camera, FitKind, Sphere, Vec3 } from "./generated/layouts.js";
import { run } from "./generated/main.js";
import { type Points, putPoints } from "./points.js";
import { override, type Overrides } from "./wasm/codec.js";

/** The margin, the insets and the alignment. */
export type Placement = Overrides<layout.FitOptions>;

export interface FitOptions extends Placement {
  /** Default "tight": the closest camera that shows every point. */
  kind?: FitKind;
}

export const completePlacement = (placement?: Placement): layout.FitOptions =>
  override(
    run((m) => m.result(layout.fitOptions, (at) => m.c.pvy_default_fit_options(at))),
    placement,
  );

/** Puts the camera where the points fill the picture. */
export const fit = (camera: Camera, points: Points, options: FitOptions = {}): Camera =>
  run((m) => {
    const kind = layout.fitKind.numberOf(options.kind ?? "tight");
    const placement = m.put(layout.fitOptions, completePlacement(options));
    return m.edit(camera, (at) => m.c.pvy_fit(at, kind, ...putPoints(m, points), placement));
  });

/** The tight fit of a box's eight corners. */
export const fitBox = (camera: Camera, box: Box, options?: Placement): Camera =>
  run((m) =>
    m.edit(camera, (at) =>
      m.c.pvy_fit_box(
        at,
        m.put(layout.box, box),
        m.put(layout.fitOptions, completePlacement(options)),
      ),
    ),
  );

export const fitSphere = (camera: Camera, sphere: Sphere, options?: Placement): Camera =>
  run((m) =>
    m.edit(camera, (at) =>
      m.c.pvy_fit_sphere(
        at,
        m.put(layout.sphere, sphere),
        m.put(layout.fitOptions, completePlacement(options)),
      ),
    ),
  );

/** The closest camera that shows every point all through a turn about `worldUp` and the pivot. */
export const fitTurntable = (
  camera: Camera,
  points: Points,
  options?: Placement,
): { camera: Camera; pivot: Vec3 } =>
  run((m) => {
    const placement = m.put(layout.fitOptions, completePlacement(options));
    const pivot = m.reserve(layout.vec3.size);
    const fitted = m.edit(camera, (at) =>
      m.c.pvy_fit_turntable(at, ...putPoints(m, points), placement, pivot),
    );
    return { camera: fitted, pivot: m.get(layout.vec3, pivot) };
  });

/** Sets the near and far planes just around the bounds, and changes nothing else. */
export const fitPlanes = (camera: Camera, bounds: Box | Sphere): Camera =>
  run((m) =>
    m.edit(camera, (at) =>
      "radius" in bounds
        ? m.c.pvy_fit_planes_to_sphere(at, m.put(layout.sphere, bounds))
        : m.c.pvy_fit_planes_to_box(at, m.put(layout.box, bounds)),
    ),
  );

export const boundingBox = (points: Points): Box =>
  run((m) => m.result(layout.box, (at) => m.c.pvy_bounding_box(...putPoints(m, points), at)));

/** The smallest sphere around the points, exact up to rounding. */
export const boundingSphere = (points: Points): Sphere =>
  run((m) => m.result(layout.sphere, (at) => m.c.pvy_bounding_sphere(...putPoints(m, points), at)));
