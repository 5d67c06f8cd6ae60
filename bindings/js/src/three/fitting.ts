// Fitting a three.js camera, in all that does not need the model's shape.
import { Vector3 } from "three";
import type { Object3D } from "three";
import { setView } from "../camera.js";
import { boundingBox, fit, fitPlanes, type FitOptions } from "../fit.js";
import type { Camera, Inliers, Vec3 } from "../generated/layouts.js";
import type { PointSet } from "../points.js";
import {
  checkCamera,
  isOrthographic,
  readView,
  scaleOf,
  type ThreeCamera,
  type Viewport,
  viewportOf,
  writePlanes,
  writeView,
} from "./cameras.js";
import { listPieces, type Piece, pointSetsOf } from "./drawn.js";

const HALF_TURN = Math.PI;

const namedViews = {
  front: [0, 0],
  back: [HALF_TURN, 0],
  left: [-HALF_TURN / 2, 0],
  right: [HALF_TURN / 2, 0],
  top: [0, HALF_TURN / 2],
  bottom: [0, -HALF_TURN / 2],
  iso: [HALF_TURN / 4, Math.atan(Math.SQRT1_2)],
};

/** A name, or angles in radians. A positive azimuth is to the front view's right. */
export type View = keyof typeof namedViews | { azimuth: number; elevation: number };

export function anglesOf(view: View): [azimuth: number, elevation: number] {
  if (typeof view !== "string") return [view.azimuth, view.elevation];
  if (!Object.hasOwn(namedViews, view))
    throw new TypeError(`pivotry: "${view}" is not one of ${Object.keys(namedViews).join(", ")}`);
  return namedViews[view] as [number, number];
}

/** A part of a scene, or a box in the world. */
export type Subject = Object3D | readonly Object3D[] | { min: Vec3; max: Vec3 };

export interface FramingOptions extends FitOptions {
  /** The direction to look from. Default: the camera's own. */
  view?: View | undefined;
}

export interface PlaneOptions {
  /**
   * "auto" changes `near` or `far` only if it would clip the model or spoil the depth buffer, and
   * leaves room to move. "tight" puts both just around the model. Default "auto".
   */
  planes?: "auto" | "tight" | "keep" | undefined;
}

export interface FitResult {
  /** What the camera looks at, in the world: the `target` for OrbitControls. */
  target: Vector3;
  distance: number;
}

/** A camera's latest fit, for controls to take over. */
export interface FitRecord extends FitResult {
  subject: Subject;
  options: FitOptions;
  inliers: Inliers | undefined;
  /** Where the fit left the camera. */
  pose: number[];
}

export const latestFits = new WeakMap<ThreeCamera, FitRecord>();

export const poseOf = (camera: ThreeCamera): number[] => [
  ...camera.position.toArray(),
  ...camera.quaternion.toArray(),
  camera.zoom,
];

export const objectsOf = (subject: Subject): readonly Object3D[] =>
  "min" in subject ? [] : [subject].flat();

export function pointsOf(subject: Subject, pieces: Piece[], inliers?: Inliers): PointSet[] {
  if (!("min" in subject)) return pointSetsOf(pieces, inliers);
  const { min, max } = subject;
  const corners = Array.from({ length: 8 }, (_, i) => [
    (i & 1 ? max : min).x,
    (i & 2 ? max : min).y,
    (i & 4 ? max : min).z,
  ]);
  return [{ positions: Float64Array.from(corners.flat()) }];
}

/** Past this ratio of distance to `near`, a 24-bit depth buffer begins to show z-fighting. */
const MOST_NEAR_RATIO = 1e4;
const ROOM_TO_ZOOM = 100;

function setPlanes(camera: ThreeCamera, view: Camera, tight: boolean): void {
  const scale = scaleOf(camera);
  const [near, far, distance] = [
    view.lens.nearPlane / scale,
    view.lens.farPlane / scale,
    view.distance / scale,
  ];
  if (tight) return writePlanes(camera, near, far);
  if (isOrthographic(camera)) {
    // Room to orbit: the model is at most as wide as the picture.
    const { left, right, bottom, top } = view.lens;
    const room = Math.hypot(right - left, top - bottom) / scale;
    return writePlanes(
      camera,
      Math.min(camera.near, near - room),
      Math.max(camera.far, far + room),
    );
  }
  const keepsNear = camera.near <= near && camera.near >= distance / MOST_NEAR_RATIO;
  writePlanes(
    camera,
    keepsNear ? camera.near : Math.min(near, distance / ROOM_TO_ZOOM),
    camera.far >= far ? camera.far : Math.max(far, distance * ROOM_TO_ZOOM),
  );
}

/** What the shape decides, for a caller that has looked at it. */
export type Survey = (
  view: Camera,
  pieces: Piece[],
) => { view: Camera; inliers?: Inliers | undefined };

export function frame(
  camera: ThreeCamera,
  subject: Subject,
  options: FramingOptions & PlaneOptions,
  viewport?: Viewport,
  survey?: Survey,
): FitResult {
  checkCamera(camera);
  camera.updateProjectionMatrix();
  const pieces = listPieces(objectsOf(subject), camera);
  const start = readView(camera, viewport ?? viewportOf(camera), 1);
  const { view, inliers } = survey?.(start, pieces) ?? { view: start };
  const { kind = "tight", margin, insets, alignment } = options;
  const fitOptions = { kind, margin, insets, alignment };
  const turned = options.view ? setView(view, ...anglesOf(options.view)) : view;
  const fitted = fit(turned, pointsOf(subject, pieces, inliers), fitOptions);
  if (!new Vector3().copy(fitted.worldUp).equals(start.worldUp)) camera.up.copy(fitted.worldUp);
  const result = { target: writeView(camera, fitted), distance: fitted.distance };
  if (options.planes !== "keep") {
    const holding = inliers?.hasOutliers
      ? fitPlanes(fitted, boundingBox(pointSetsOf(pieces)))
      : fitted;
    setPlanes(camera, holding, options.planes === "tight");
  }
  latestFits.set(camera, {
    ...result,
    target: result.target.clone(),
    subject,
    options: fitOptions,
    inliers,
    pose: poseOf(camera),
  });
  return result;
}
