// Between three.js's cameras and the library's. A "view" is one of the library's, in the world.
import { Quaternion, Vector3 } from "three";
import type { OrthographicCamera, PerspectiveCamera } from "three";
import { axes, lookAt, target } from "../camera.js";
import type { Camera, Lens, Vec3 } from "../generated/layouts.js";

export type ThreeCamera = PerspectiveCamera | OrthographicCamera;

export interface Viewport {
  width: number;
  height: number;
}

export const isOrthographic = (camera: ThreeCamera): camera is OrthographicCamera =>
  "isOrthographicCamera" in camera;

export function checkCamera(camera: ThreeCamera): void {
  if (!camera || !("isPerspectiveCamera" in camera || "isOrthographicCamera" in camera)) {
    throw new TypeError("pivotry: needs a PerspectiveCamera or an OrthographicCamera");
  }
}

/** The world's units in one of the camera's own. Some releases of three.js leave a parent's scale out. */
export const scaleOf = (camera: ThreeCamera): number =>
  1 / camera.matrixWorldInverse.getMaxScaleOnAxis();

/** A hidden canvas gives the camera an aspect of 0, infinity or NaN. It then counts as square. */
const hasPicture = ({ projectionMatrix: { elements } }: ThreeCamera): boolean =>
  elements[0] * elements[5] !== 0 && elements.every(Number.isFinite);

/** For where there is no element to measure. */
export function viewportOf(camera: ThreeCamera): Viewport {
  const { elements } = camera.projectionMatrix;
  if (!hasPicture(camera)) return { width: 1000, height: 1000 };
  // Rounded, so that a zoom is not taken for a resize.
  return {
    width: Number(Math.abs((1000 * elements[5]) / elements[0]).toPrecision(11)),
    height: 1000,
  };
}

/** An orthographic frustum zooms about its own centre, which may lie off the camera's axis. */
const centerOf = (camera: ThreeCamera): Vector3 =>
  isOrthographic(camera) && hasPicture(camera)
    ? new Vector3(camera.left + camera.right, camera.bottom + camera.top, 0).divideScalar(2)
    : new Vector3();

const offsetOf = (camera: ThreeCamera, orientation: Quaternion): Vector3 =>
  centerOf(camera).multiplyScalar(scaleOf(camera)).applyQuaternion(orientation);

/** From the projection matrix, which has the zoom, the view offset and the film offset in it. */
export function readLens(camera: ThreeCamera): Lens {
  const e = camera.projectionMatrix.elements;
  const scale = scaleOf(camera);
  const planes = { nearPlane: camera.near * scale, farPlane: camera.far * scale };
  if (!hasPicture(camera)) {
    const projection = isOrthographic(camera) ? "orthographic" : "perspective";
    const half = isOrthographic(camera) ? 1 / camera.zoom : Math.tan((camera.fov * Math.PI) / 360);
    return { projection, left: -half, right: half, bottom: -half, top: half, ...planes };
  }
  if (!isOrthographic(camera)) {
    return {
      projection: "perspective",
      left: (e[8] - 1) / e[0],
      right: (e[8] + 1) / e[0],
      bottom: (e[9] - 1) / e[5],
      top: (e[9] + 1) / e[5],
      ...planes,
    };
  }
  const center = centerOf(camera);
  const x = (edge: number) => ((edge - e[12]) / e[0] - center.x) * scale;
  const y = (edge: number) => ((edge - e[13]) / e[5] - center.y) * scale;
  return {
    projection: "orthographic",
    left: x(-1),
    right: x(1),
    bottom: y(-1),
    top: y(1),
    ...planes,
  };
}

/** The view that the camera has, with its target at that distance. */
export function readView(
  camera: ThreeCamera,
  { width, height }: Viewport,
  distance: number,
): Camera {
  const orientation = camera.getWorldQuaternion(new Quaternion()).normalize();
  const eye = camera.getWorldPosition(new Vector3()).add(offsetOf(camera, orientation));
  return {
    eye,
    orientation,
    distance,
    worldUp: camera.up.clone().normalize(),
    lens: readLens(camera),
    width,
    height,
  };
}

/** The view that the camera would have after its own lookAt. A point at the eye leaves it as it is. */
export function readViewOf(camera: ThreeCamera, viewport: Viewport, point: Vec3): Camera {
  const view = readView(camera, viewport, 1);
  const position = camera.getWorldPosition(new Vector3());
  if (position.distanceToSquared(point) === 0) return view;
  // Straight along the up axis, the camera's present roll is the only one that it has.
  const alongUp = position.clone().sub(point).normalize().cross(view.worldUp).lengthSq() < 1e-12;
  const { up, forward } = axes(view);
  const keepsRoll = alongUp && position.clone().sub(point).normalize().dot(forward) < -0.999;
  const aimed = lookAt(view, position, point, keepsRoll ? up : view.worldUp);
  return {
    ...aimed,
    eye: position.add(offsetOf(camera, new Quaternion().set(...quaternionOf(aimed)))),
  };
}

const quaternionOf = ({ orientation: { x, y, z, w } }: Camera) => [x, y, z, w] as const;

/** Sets the camera's pose and an orthographic zoom, and returns the point that it looks at. */
export function writeView(camera: ThreeCamera, view: Camera): Vector3 {
  const orientation = new Quaternion(...quaternionOf(view));
  const offset = offsetOf(camera, orientation);
  camera.position.copy(view.eye).sub(offset);
  if (camera.parent) {
    camera.parent.worldToLocal(camera.position);
    orientation.premultiply(camera.parent.getWorldQuaternion(new Quaternion()).invert());
  }
  camera.quaternion.copy(orientation);
  if (isOrthographic(camera)) {
    const { top, bottom } = readLens(camera);
    const factor = (top - bottom) / (view.lens.top - view.lens.bottom);
    if (Math.abs(factor - 1) > 1e-12) {
      camera.zoom *= factor;
      camera.updateProjectionMatrix();
    }
  }
  camera.updateMatrix();
  camera.updateWorldMatrix(false, true);
  return new Vector3().copy(target(view)).sub(offset);
}

/** In the camera's own units. */
export function writePlanes(camera: ThreeCamera, near: number, far: number): void {
  if (near !== camera.near || far !== camera.far) {
    camera.near = near;
    camera.far = far;
    camera.updateProjectionMatrix();
  }
}
