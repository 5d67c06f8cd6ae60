import { setView, setWorldUp, viewAngles } from "../camera.js";
import type { Camera, Vec3 } from "../generated/layouts.js";
import { chooseUp, findInliers, measureShape, setBestView, type Shape } from "../shape.js";
import type { ThreeCamera, Viewport } from "./cameras.js";
import { meshesOf, type Piece } from "./drawn.js";
import {
  type FitResult,
  frame,
  type FramingOptions,
  type PlaneOptions,
  type Subject,
  type View,
} from "./fitting.js";

export interface FitCameraOptions extends Omit<FramingOptions, "view">, PlaneOptions {
  /** The direction to look from. "best" chooses a three-quarter view of the front. Default: the camera's own. */
  view?: View | "best" | undefined;
  /** Sets `camera.up`. "auto" chooses an axis from the shape, and favours the present one. */
  up?: Vec3 | "auto" | undefined;
  /** Fit to the model, and not to strays or a wide ground plane. */
  ignoreOutliers?: boolean | undefined;
  /** The picture's size, in the unit of `insets`, which need it. */
  viewport?: Viewport | undefined;
}

function survey(
  start: Camera,
  pieces: Piece[],
  { view, up, ignoreOutliers, insets }: FitCameraOptions,
) {
  const inliers = ignoreOutliers && pieces.length > 0 ? findInliers(meshesOf(pieces)) : undefined;
  let shape: Shape | undefined;
  const findShape = () => (shape ??= measureShape(meshesOf(pieces, inliers)));
  let camera = start;
  if (up) {
    // The new axis keeps the angles that the old one had.
    const { azimuth, elevation } = viewAngles(camera);
    const axis = up === "auto" ? chooseUp(findShape(), { usual: camera.worldUp }).up : up;
    camera = setView(setWorldUp(camera, axis), azimuth, elevation);
  }
  return { view: view === "best" ? setBestView(camera, findShape(), { insets }) : camera, inliers };
}

/**
 * Moves the camera so that what is drawn of the object fills the picture. It needs no renderer and no
 * DOM, and throws a PivotryError whose status is "empty" if nothing is drawn.
 */
export function fitCamera(
  camera: ThreeCamera,
  object: Subject,
  options: FitCameraOptions = {},
): FitResult {
  if (!options.viewport && Object.values(options.insets ?? {}).some((pixels) => pixels)) {
    throw new TypeError(
      "pivotry: insets are in pixels, so they need `viewport: { width, height }`",
    );
  }
  const view = options.view === "best" ? undefined : options.view;
  return frame(camera, object, { ...options, view }, options.viewport, (start, pieces) =>
    survey(start, pieces, options),
  );
}
