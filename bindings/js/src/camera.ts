// A camera is a plain object, and no function changes the one that it is given. Angles are in radians,
// and pixels count from the top left.
import * as layout from "./generated/layouts.js";
import type { Camera, Ray, Vec2, Vec3 } from "./generated/layouts.js";
import { run } from "./generated/main.js";
import { float64 } from "./wasm/codec.js";

/** At (0, 0, 1) and looking at the origin, with +Y up and a lens of 30 degrees. */
export const defaultCamera = (width = 512, height = 512): Camera =>
  setViewport(
    run((m) => m.result(layout.camera, (at) => m.c.pvy_default_camera(at))),
    width,
    height,
  );

/** Whether every field is in its range. Call it after editing or loading a camera. */
export const checkCamera = (camera: Camera): boolean =>
  run((m) => m.c.pvy_check_camera(m.put(layout.camera, camera)) === 0);

/** The point on the view axis at the camera's distance. */
export const target = (camera: Camera): Vec3 =>
  run((m) => m.result(layout.vec3, (at) => m.c.pvy_target(at, m.put(layout.camera, camera))));

/** The camera's own unit axes, in the world. */
export const axes = (camera: Camera): { right: Vec3; up: Vec3; forward: Vec3 } =>
  run((m) => {
    const given = m.put(layout.camera, camera);
    const axis = (call: (at: number, camera: number) => void) =>
      m.result(layout.vec3, (at) => call(at, given));
    return { right: axis(m.c.pvy_right), up: axis(m.c.pvy_up), forward: axis(m.c.pvy_forward) };
  });

/** `up` comes as near to the top of the picture as it can. `worldUp` is unchanged. */
export const lookAt = (camera: Camera, eye: Vec3, target: Vec3, up = camera.worldUp): Camera =>
  run((m) =>
    m.edit(camera, (at) =>
      m.c.pvy_look_at(
        at,
        m.put(layout.vec3, eye),
        m.put(layout.vec3, target),
        m.put(layout.vec3, up),
      ),
    ),
  );

/** Sets the axis that views and turntable orbits refer to. Follow with setView to level the camera. */
export const setWorldUp = (camera: Camera, up: Vec3): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_set_world_up(at, m.put(layout.vec3, up))));

/**
 * Turns the camera about its target to an upright view. (0, 0) is the front: from +Z when up is +Y,
 * and from -Y when it is +Z. A positive azimuth moves the eye to the right, and an elevation raises it.
 */
export const setView = (camera: Camera, azimuth: number, elevation: number): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_set_view(at, azimuth, elevation)));

/** The angles that setView would take. An elevation beyond π/2 means that the camera is upside down. */
export const viewAngles = (camera: Camera): { azimuth: number; elevation: number } =>
  run((m) => {
    const [azimuth, elevation] = [m.reserve(8), m.reserve(8)];
    m.c.pvy_view_angles(m.put(layout.camera, camera), azimuth, elevation);
    return { azimuth: m.get(float64, azimuth), elevation: m.get(float64, elevation) };
  });

/** How far a point lies in front of the eye, along the view axis. */
export const depthOf = (camera: Camera, point: Vec3): number =>
  run((m) => m.c.pvy_depth_of(m.put(layout.camera, camera), m.put(layout.vec3, point)));

/** The pixel where a point appears, or null if it is not in front of a perspective eye. */
export const project = (camera: Camera, point: Vec3): Vec2 | null =>
  run((m) => {
    const pixel = m.reserve(layout.vec2.size);
    const status = m.c.pvy_project(m.put(layout.camera, camera), m.put(layout.vec3, point), pixel);
    return layout.status.wordOf(status) === "behind"
      ? null
      : m.result(layout.vec2, () => status, pixel);
  });

/** The point that appears at this pixel and has this depth. */
export const unproject = (camera: Camera, pixel: Vec2, depth: number): Vec3 =>
  run((m) =>
    m.result(layout.vec3, (at) =>
      m.c.pvy_unproject(at, m.put(layout.camera, camera), m.put(layout.vec2, pixel), depth),
    ),
  );

/** It starts at the eye in perspective, and on the near plane in orthographic. */
export const pixelRay = (camera: Camera, pixel: Vec2): Ray =>
  run((m) =>
    m.result(layout.ray, (at) =>
      m.c.pvy_pixel_ray(at, m.put(layout.camera, camera), m.put(layout.vec2, pixel)),
    ),
  );

/** The height of one pixel at a depth, in model units. */
export const pixelSize = (camera: Camera, depth: number): number =>
  run((m) => m.c.pvy_pixel_size(m.put(layout.camera, camera), depth));

/** The lens keeps its height, and widens or narrows so that pixels keep their shape. */
export const setViewport = (camera: Camera, width: number, height: number): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_set_viewport(at, width, height)));
