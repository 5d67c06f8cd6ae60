// Each matrix is sixteen numbers, column by column, as WebGL and WebGPU take them.
import { run } from "./generated/extras.js";
import * as layout from "./generated/layouts.js";
import type { Camera, ClipSpace, DepthOrder, Mat4, Vec3 } from "./generated/layouts.js";

export interface ViewMatrixOptions {
  /** For vertices that are stored relative to this point. One near the model avoids jitter. */
  origin?: Vec3;
  /** For a left-handed world. Mirror in Z whatever else passes to or from the library. */
  leftHanded?: boolean;
}

export interface ClipOptions {
  /** Default "opengl", which is WebGL's. WebGPU's is "direct3d". */
  clipSpace?: ClipSpace;
  depthOrder?: DepthOrder;
}

const clipNumbers = ({
  clipSpace = "opengl",
  depthOrder = "standard",
}: ClipOptions): [number, number] => [
  layout.clipSpace.numberOf(clipSpace),
  layout.depthOrder.numberOf(depthOrder),
];

/** From the world to the camera's space. */
export const viewMatrix = (camera: Camera, { origin, leftHanded }: ViewMatrixOptions = {}): Mat4 =>
  run((m) =>
    m.result(layout.mat4, (at) => {
      const [given, from] = [
        m.put(layout.camera, camera),
        m.put(layout.vec3, origin ?? { x: 0, y: 0, z: 0 }),
      ];
      if (leftHanded) m.c.pvy_left_handed_view_matrix(at, given, from);
      else if (origin) m.c.pvy_view_matrix_from(at, given, from);
      else m.c.pvy_view_matrix(at, given);
    }),
  );

export const inverseViewMatrix = (camera: Camera): Mat4 =>
  run((m) =>
    m.result(layout.mat4, (at) => m.c.pvy_inverse_view_matrix(at, m.put(layout.camera, camera))),
  );

/** From the camera's space to clip space. */
export const projectionMatrix = (
  camera: Camera,
  options: ClipOptions & { leftHanded?: boolean } = {},
): Mat4 =>
  run((m) => {
    const call = options.leftHanded
      ? m.c.pvy_left_handed_projection_matrix
      : m.c.pvy_projection_matrix;
    return m.result(layout.mat4, (at) =>
      call(at, m.put(layout.camera, camera), ...clipNumbers(options)),
    );
  });

export const inverseProjectionMatrix = (camera: Camera, options: ClipOptions = {}): Mat4 =>
  run((m) =>
    m.result(layout.mat4, (at) =>
      m.c.pvy_inverse_projection_matrix(at, m.put(layout.camera, camera), ...clipNumbers(options)),
    ),
  );

/** Turns a value from the depth buffer, 0 to 1, into the depth for unproject. */
export const depthFromBuffer = (
  camera: Camera,
  value: number,
  depthOrder: DepthOrder = "standard",
): number =>
  run((m) =>
    m.c.pvy_depth_from_buffer(
      m.put(layout.camera, camera),
      value,
      layout.depthOrder.numberOf(depthOrder),
    ),
  );
