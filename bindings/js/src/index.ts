export * from "./camera.js";
export { Controller, type ControllerChanges, type ControllerOptions } from "./controller.js";
export { PivotryError } from "./error.js";
export {
  boundingBox,
  boundingSphere,
  fit,
  fitBox,
  type FitOptions,
  fitPlanes,
  fitSphere,
  fitTurntable,
  type Placement,
} from "./fit.js";
export * from "./frustum.js";
export type {
  Action,
  Binding,
  Bindings,
  Box,
  Camera,
  ClipSpace,
  Containment,
  DepthOrder,
  EventKind,
  FitKind,
  Frustum,
  GltfCamera,
  Inliers,
  Insets,
  Keyframe,
  Lens,
  Limits,
  Mat4,
  OpencvCamera,
  OrbitStyle,
  PivotMode,
  Plane,
  Preset,
  Primitive,
  Projection,
  Quat,
  Ray,
  Source,
  Sphere,
  Vec2,
  Vec3,
} from "./generated/layouts.js";
export { boundAction, type ControllerEvent, Modifier, type Move, presetBindings } from "./input.js";
export * from "./interchange.js";
export * from "./lens.js";
export * from "./matrices.js";
export * from "./moves.js";
export type { Coordinates, Mesh, Meshes, Points, PointSet } from "./points.js";
export * from "./shape.js";
export * from "./views.js";
