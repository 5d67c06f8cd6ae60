// The volume that a camera sees, for culling and for shadows.
import { run } from "./generated/extras.js";
import * as layout from "./generated/layouts.js";
import type { Box, Camera, Containment, Frustum, Sphere, Vec3 } from "./generated/layouts.js";
import { type Points, putPoints } from "./points.js";

export const cameraFrustum = (camera: Camera): Frustum =>
  run((m) =>
    m.result(layout.frustum, (at) => m.c.pvy_camera_frustum(at, m.put(layout.camera, camera))),
  );

/** The corners of the slice between two depths. Bits 0, 1 and 2 of the index are right, top and far. */
export const frustumCorners = (
  camera: Camera,
  near = camera.lens.nearPlane,
  far = camera.lens.farPlane,
): Vec3[] =>
  run((m) => {
    const given = m.put(layout.camera, camera);
    return Array.from({ length: 8 }, (_, i) =>
      m.result(layout.vec3, (at) => m.c.pvy_frustum_corner(at, given, near, far, i)),
    );
  });

/** Something just outside an edge of the frustum may count as intersecting. */
export const frustumTest = (frustum: Frustum, bounds: Box | Sphere): Containment =>
  run((m) => {
    const given = m.put(layout.frustum, frustum);
    return layout.containment.wordOf(
      "radius" in bounds
        ? m.c.pvy_frustum_test_sphere(given, m.put(layout.sphere, bounds))
        : m.c.pvy_frustum_test_box(given, m.put(layout.box, bounds)),
    );
  });

/** For a shadow map: an orthographic lens whose six sides lie `padding` beyond the points. */
export const fitOrthographicVolume = (camera: Camera, points: Points, padding = 0): Camera =>
  run((m) =>
    m.edit(camera, (at) => m.c.pvy_fit_orthographic_volume(at, ...putPoints(m, points), padding)),
  );
