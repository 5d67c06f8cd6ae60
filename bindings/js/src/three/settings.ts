// The properties that PivotryControls shares with OrbitControls, and what they mean to the library.
import { EventDispatcher, MOUSE, TOUCH } from "three";
import type { ControllerChanges } from "../controller.js";
import type { Action, Binding, Source } from "../generated/layouts.js";
import { Modifier } from "../input.js";

export interface PivotryControlsEventMap {
  /** The camera has moved: draw a frame. */
  change: object;
  /** The user has begun or ended a gesture. */
  start: object;
  end: object;
  /** The camera has stopped, inertia and transitions included. */
  rest: object;
}

export class Settings extends EventDispatcher<PivotryControlsEventMap> {
  enabled = true;
  enableRotate = true;
  enablePan = true;
  enableZoom = true;
  /** Damping and inertia. Their pace is that of OrbitControls at 60 frames a second, at any rate. */
  enableDamping = false;
  dampingFactor = 0.05;
  rotateSpeed = 1;
  zoomSpeed = 1;
  /** Off, or with no panning, a zoom goes toward the target. */
  zoomToCursor = true;
  autoRotate = false;
  /** Turns a minute. */
  autoRotateSpeed = 2;

  minDistance = 0;
  maxDistance = Infinity;
  minZoom = 0;
  maxZoom = Infinity;
  /** Make both infinite to go over the poles. */
  minPolarAngle = 0;
  maxPolarAngle = Math.PI;
  minAzimuthAngle = -Infinity;
  maxAzimuthAngle = Infinity;

  /** Shift, Ctrl or Meta swaps rotating and panning. */
  mouseButtons: {
    LEFT?: MOUSE | null | undefined;
    MIDDLE?: MOUSE | null | undefined;
    RIGHT?: MOUSE | null | undefined;
  } = {
    LEFT: MOUSE.ROTATE,
    MIDDLE: MOUSE.DOLLY,
    RIGHT: MOUSE.PAN,
  };
  /** Two fingers pan and pinch, whatever TWO is, unless it is null. */
  touches: { ONE?: TOUCH | null | undefined; TWO?: TOUCH | null | undefined } = {
    ONE: TOUCH.ROTATE,
    TWO: TOUCH.DOLLY_PAN,
  };
  keys = { LEFT: "ArrowLeft", UP: "ArrowUp", RIGHT: "ArrowRight", BOTTOM: "ArrowDown" };
  /** Pixels for each press. */
  keyPanSpeed = 7;
  keyRotateSpeed = 1;

  /**
   * After a fit, "automatic" orbits the middle of the model while it is in view, and then the point
   * under the pointer. It orbits `target` before any fit, and once the application has moved that.
   */
  pivot: "automatic" | "target" = "automatic";
  /** Widen `near` and `far` while they would clip the scene. They never close in beyond your own. */
  autoPlanes = true;
  /** The seconds that a transition takes, unless it is told. */
  duration = 0.4;
}

/** The distance factor of a wheel notch. */
export const zoomStepOf = (settings: Settings): number => 0.9 ** settings.zoomSpeed;

export const zoomsAtTarget = (settings: Settings): boolean =>
  !settings.zoomToCursor || !settings.enablePan;

/** The library's scale for a trackpad's scrolling. */
export const PIXELS_PER_NOTCH = 40;

/** A press may wander this far and still be a click that moves nothing. */
export const DRAG_THRESHOLD = 3;

const buttonNames = { leftButton: "LEFT", middleButton: "MIDDLE", rightButton: "RIGHT" } as const;

function askedAction(settings: Settings, source: Source, swapped: boolean): Action {
  if (source === "wheel" || source === "trackpad") return "zoom";
  if (source === "oneFinger") {
    return settings.touches.ONE === TOUCH.ROTATE
      ? "orbit"
      : settings.touches.ONE === TOUCH.PAN
        ? "pan"
        : "none";
  }
  const choice = source === "none" ? null : settings.mouseButtons[buttonNames[source]];
  if (choice !== MOUSE.ROTATE && choice !== MOUSE.PAN)
    return choice === MOUSE.DOLLY ? "zoom" : "none";
  return (choice === MOUSE.PAN) === swapped ? "orbit" : "pan";
}

export function actionOf(settings: Settings, source: Source, swapped = false): Action {
  const action = askedAction(settings, source, swapped);
  const allowed: Partial<Record<Action, boolean>> = {
    orbit: settings.enableRotate,
    pan: settings.enablePan,
    zoom: settings.enableZoom,
  };
  return allowed[action] ? action : "none";
}

function bindingsOf(settings: Settings): Binding[] {
  const sources = [
    "leftButton",
    "middleButton",
    "rightButton",
    "wheel",
    "trackpad",
    "oneFinger",
  ] as const;
  return sources.flatMap((source) =>
    [0, Modifier.shift].map((modifiers) => ({
      source,
      modifiers,
      action: actionOf(settings, source, modifiers > 0),
    })),
  );
}

/** The library limits an orthographic zoom by the distance at which its default lens has that scale. */
const DEFAULT_LENS_HEIGHT = 2 * Math.tan(Math.PI / 12);

/** `orthographicHeight` is what the camera shows at a zoom of 1, or 0 in perspective. */
function limitsOf(settings: Settings, orthographicHeight: number): ControllerChanges["limits"] {
  const unzoomed = orthographicHeight / DEFAULT_LENS_HEIGHT;
  const { minAzimuthAngle, maxAzimuthAngle } = settings;
  const minDistance = unzoomed ? unzoomed / settings.maxZoom : settings.minDistance;
  const minElevation = Math.PI / 2 - settings.maxPolarAngle;
  // A pair of limits may cross while an application sets one and then the other.
  return {
    minDistance,
    maxDistance: Math.max(
      unzoomed ? unzoomed / settings.minZoom : settings.maxDistance,
      minDistance,
    ),
    minElevation,
    maxElevation: Math.max(Math.PI / 2 - settings.minPolarAngle, minElevation),
    minAzimuth: minAzimuthAngle,
    maxAzimuth: maxAzimuthAngle + (maxAzimuthAngle < minAzimuthAngle ? 2 * Math.PI : 0),
  };
}

export function optionsOf(
  settings: Settings,
  orthographicHeight: number,
  holdsTarget: boolean,
): ControllerChanges {
  const fraction = Math.min(Math.max(settings.dampingFactor, 1e-3), 1);
  // About any other point, a limit on the angle would not keep the camera above the ground.
  const needsTarget = !settings.enablePan || settings.maxPolarAngle < Math.PI;
  return {
    bindings: { rows: bindingsOf(settings), noTwist: true },
    pivotMode: settings.pivot === "target" || holdsTarget || needsTarget ? "target" : "automatic",
    orbitSpeed: 2 * Math.PI * settings.rotateSpeed,
    zoomStep: zoomStepOf(settings),
    pixelsPerNotch: PIXELS_PER_NOTCH,
    spinSpeed: settings.autoRotate ? (-2 * Math.PI * settings.autoRotateSpeed) / 60 : 0,
    smoothing: settings.enableDamping ? 0.03 : 0,
    coasting: settings.enableDamping ? -1 / (60 * Math.log(1 - fraction)) : 0,
    limits: limitsOf(settings, orthographicHeight),
    adaptiveNear: true,
  };
}
