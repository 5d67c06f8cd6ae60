import { run } from "./generated/extras.js";
import * as layout from "./generated/layouts.js";
import type { Camera, Lens, Vec2 } from "./generated/layouts.js";

/** A centred perspective lens with this vertical field of view, in radians. */
export const setPerspective = (camera: Camera, fieldOfView: number): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_set_perspective(at, fieldOfView)));

/** A perspective lens from the edges of its near rectangle and its planes, all in model units. */
export const setFrustum = (
  camera: Camera,
  { left, right, bottom, top, nearPlane, farPlane }: Omit<Lens, "projection">,
): Camera =>
  run((m) =>
    m.edit(camera, (at) => m.c.pvy_set_frustum(at, left, right, bottom, top, nearPlane, farPlane)),
  );

/** A centred orthographic lens that shows `height` model units. */
export const setOrthographic = (camera: Camera, height: number): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_set_orthographic(at, height)));

/** The angle between the picture's top and bottom edges. 0 in orthographic. */
export const fieldOfView = (camera: Camera): number =>
  run((m) => m.c.pvy_field_of_view(m.put(layout.camera, camera)));

/** How far the picture's centre lies right of the view axis and above it, as fractions of its size. */
export const lensShift = (camera: Camera): Vec2 =>
  run((m) => m.result(layout.vec2, (at) => m.c.pvy_lens_shift(at, m.put(layout.camera, camera))));

export const setLensShift = (camera: Camera, shift: Vec2): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_set_lens_shift(at, m.put(layout.vec2, shift))));
