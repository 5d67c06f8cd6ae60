// Neither OpenCV nor glTF has a target or a world's up, so those come from the camera that is given.
import { run } from "./generated/extras.js";
import * as layout from "./generated/layouts.js";
import type { Camera, GltfCamera, OpencvCamera } from "./generated/layouts.js";

/** For a perspective camera. */
export const toOpencv = (camera: Camera): OpencvCamera =>
  run((m) =>
    m.result(layout.opencvCamera, (at) => m.c.pvy_to_opencv(m.put(layout.camera, camera), at)),
  );

export const fromOpencv = (camera: Camera, given: OpencvCamera): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_from_opencv(at, m.put(layout.opencvCamera, given))));

/** For any camera but an off-centre perspective one. */
export const toGltf = (camera: Camera): GltfCamera =>
  run((m) =>
    m.result(layout.gltfCamera, (at) => m.c.pvy_to_gltf(m.put(layout.camera, camera), at)),
  );

/** It keeps the viewport. Where the aspect ratios differ, the lens grows to match. */
export const fromGltf = (camera: Camera, given: GltfCamera): Camera =>
  run((m) => m.edit(camera, (at) => m.c.pvy_from_gltf(at, m.put(layout.gltfCamera, given))));
