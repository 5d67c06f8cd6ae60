// Keeps a three.js camera and a controller in step. The application may move the camera, its target or
// its parent at any time, and may fit it.
import { Vector3 } from "three";
import type { Object3D } from "three";
import { axes } from "../camera.js";
import { Controller, type ControllerChanges } from "../controller.js";
import type { Callbacks } from "../controller-state.js";
import { completePlacement } from "../fit.js";
import type { Camera, Lens } from "../generated/layouts.js";
import type { Move } from "../input.js";
import {
  isOrthographic,
  readLens,
  readView,
  readViewOf,
  scaleOf,
  type ThreeCamera,
  type Viewport,
  writePlanes,
  writeView,
} from "./cameras.js";
import { listPieces } from "./drawn.js";
import { type FitRecord, latestFits, objectsOf, pointsOf, poseOf } from "./fitting.js";
import { DRAG_THRESHOLD, optionsOf, type Settings } from "./settings.js";
import { PivotryError } from "../error.js";

const same = (a: readonly unknown[], b: readonly unknown[]) =>
  a.length === b.length && a.every((value, i) => value === b[i]);

const edgesOf = ({ left, right, bottom, top }: Lens) => [left, right, bottom, top];

const sameLens = (a: Lens, b: Lens) =>
  edgesOf(a).every((edge, i) => Math.abs(edge - edgesOf(b)[i]) <= 1e-9 * (a.top - a.bottom));

/** A box cannot tell what is close to an eye beside it, so `near` comes no closer than this much of the way to the target. */
const LEAST_NEAR_FRACTION = 0.1;

/** An orbit or a zoom at the depth of the horizon would throw the model out of view. */
const REACH_IN_DISTANCES = 2;

/** All that the application can change. */
function takeSnapshot(camera: ThreeCamera, target: Vector3) {
  const position = camera.getWorldPosition(new Vector3());
  return {
    position,
    target: target.clone(),
    pose: poseOf(camera),
    up: camera.up.toArray(),
    parent: [...((camera.parent as Object3D | null)?.matrixWorld.elements ?? [])],
    lens: edgesOf(readLens(camera)),
    fieldOfView: isOrthographic(camera) ? 0 : camera.fov,
  };
}

type Snapshot = ReturnType<typeof takeSnapshot>;

/** The target is worked out from the camera, and so has its rounding. */
const sameTarget = (a: Snapshot, b: Snapshot) =>
  a.target.distanceTo(b.target) <= 1e-12 * (a.position.length() + a.target.length());

export class Rig {
  readonly controller: Controller;
  /** Whether the controller knows the scene's bounds, and so has planes of some worth. */
  hasScene = false;
  /** A drag that is begun again must not wait for the threshold again. */
  resumesDrag = false;
  #seen: Snapshot;
  #fit: FitRecord | undefined;
  /** Only a fit tells which part of a scene is the model. */
  #holdsTarget = true;
  #options = "";
  #spins = false;
  /** Of the latest `pull`. */
  #time = -Infinity;
  /** The library brings an orthographic eye nearer as it zooms. three.js's stays this far away. */
  #eyeDistance: number;
  #ownPlanes: number[] = [];
  #writtenPlanes: number[] = [];

  constructor(
    readonly camera: ThreeCamera,
    readonly target: Vector3,
    readonly settings: Settings,
    viewport: Viewport,
    readonly callbacks: Callbacks,
  ) {
    const view = readViewOf(camera, viewport, target);
    this.controller = new Controller(view, callbacks);
    this.#eyeDistance = view.distance;
    this.#seen = takeSnapshot(camera, target);
  }

  /** A fit that has been made since the last call, if the camera is still where it left it. */
  takeNewFit(): FitRecord | undefined {
    const fit = latestFits.get(this.camera);
    const isNew = fit && fit !== this.#fit && same(fit.pose, poseOf(this.camera));
    this.#fit = fit;
    return isNew ? fit : undefined;
  }

  /** The view that the application has asked for, by a fit or by moving the camera and the target. */
  readWish(viewport: Viewport, fit: FitRecord | undefined): Camera {
    const now = takeSnapshot(this.camera, this.target);
    const keepsTarget = sameTarget(now, this.#seen);
    const isCarried = keepsTarget && same(now.pose, this.#seen.pose) && same(now.up, this.#seen.up);
    this.#holdsTarget = !fit && (this.#holdsTarget || !keepsTarget);
    const view =
      fit || isCarried
        ? readView(
            this.camera,
            viewport,
            fit?.distance ?? this.#seen.position.distanceTo(this.#seen.target),
          )
        : readViewOf(this.camera, viewport, this.target);
    this.#eyeDistance = view.distance;
    return view;
  }

  /** The depth at which an orbit or a zoom works, for a point that has been picked. */
  withinReach(view: Camera, depth: number): number {
    const reach = REACH_IN_DISTANCES * Math.max(this.#eyeDistance, view.distance);
    if (depth <= reach || isOrthographic(this.camera)) return depth;
    // Setting the options again makes the next notch pick anew, so a zoom does not stall in mid-air.
    this.#options = "";
    return reach;
  }

  /** Stops all motion and takes up what `change` does, with no change in what an orbit turns about. */
  jump(time: number, viewport: Viewport, change: () => void): void {
    const holdsTarget = this.#holdsTarget;
    change();
    const wish = this.readWish(viewport, undefined);
    this.#holdsTarget = holdsTarget;
    this.applySettings(time);
    this.controller.moveTo(time, wish);
  }

  /** With `atTarget` it is measured at the target's depth, and not at that of what is in view. */
  moveBy(time: number, amount: Move, atTarget: boolean): void {
    if (atTarget) this.controller.setOptions(time, { pick: null });
    try {
      this.controller.moveBy(time, amount);
    } finally {
      if (atTarget) this.controller.setOptions(time, this.callbacks);
    }
  }

  /** Makes the fit again as the controller's own, so that it follows a resize and a change of view. */
  adoptFit(time: number, { subject, options, inliers }: FitRecord): void {
    try {
      this.controller.setFocus(
        pointsOf(subject, listPieces(objectsOf(subject), this.camera), inliers),
      );
      this.controller.setOptions(time, { fitKind: options.kind, fit: completePlacement(options) });
      this.controller.fit(time);
    } catch (error) {
      // The subject has been emptied since, or the insets leave no room.
      if (!(error instanceof PivotryError)) throw error;
    }
  }

  applySettings(time: number): void {
    const { top, bottom } = readLens(this.camera);
    const height = isOrthographic(this.camera)
      ? Number(((top - bottom) * this.camera.zoom).toPrecision(10))
      : 0;
    const options: ControllerChanges = {
      ...optionsOf(this.settings, height, this.#holdsTarget),
      dragThreshold: this.resumesDrag ? 0 : DRAG_THRESHOLD,
    };
    const text = JSON.stringify(options);
    if (text !== this.#options) this.controller.setOptions(time, options);
    this.#options = text;
    this.#spins = this.settings.autoRotate;
  }

  /** Tells the controller what has changed. True if that has ended any drag and transition. */
  pull(present: number, viewport: Viewport, isInTransition: boolean): boolean {
    // The application has changed the last frame's camera, so auto-rotation goes on from that time.
    const time = this.#spins && this.settings.autoRotate ? this.#time : present;
    this.#time = present;
    const [before, now, fit] = [
      this.#seen,
      takeSnapshot(this.camera, this.target),
      this.takeNewFit(),
    ];
    const keepsPose =
      same(now.pose, before.pose) && same(now.up, before.up) && same(now.parent, before.parent);
    const staysPut = keepsPose && sameTarget(now, before) && now.fieldOfView === before.fieldOfView;
    const wasFitted = this.controller.isFitted;
    const { width, height } = this.controller.camera;
    const resizes = width !== viewport.width || height !== viewport.height;
    if (!fit && !resizes && same(now.lens, before.lens) && (staysPut || this.#follow(now))) {
      this.applySettings(time);
      return false;
    }
    if (!fit && !staysPut && !isInTransition) this.#finishDamping(time);
    const wish = this.readWish(viewport, fit);
    this.controller.setViewport(time, viewport.width, viewport.height);
    this.applySettings(time);
    // A resize alone has been dealt with, if the application has kept its pixels square.
    const shape = (lens: Lens) => (lens.right - lens.left) / (lens.top - lens.bottom);
    const { lens } = this.controller.camera;
    const keepsShape = wasFitted
      ? Math.abs(shape(lens) / shape(wish.lens) - 1) < 1e-9
      : sameLens(lens, wish.lens);
    if (!fit && staysPut && keepsShape) return false;
    this.controller.moveTo(time, wish);
    if (fit) this.adoptFit(time, fit);
    else if (staysPut && wasFitted) this.#refit(time);
    return true;
  }

  /** A move of the application's ends damping. One in every frame would leave nothing of the user's. */
  #finishDamping(time: number): void {
    if (!this.settings.enableDamping) return;
    const now = this.controller.camera;
    this.controller.setOptions(time, { coasting: 0 });
    this.#options = "";
    const end = this.controller.destination;
    const { camera } = this;
    const position = camera.getWorldPosition(new Vector3());
    position.add(this.#eyeOf(end)).sub(this.#eyeOf(now));
    camera.position.copy(camera.parent?.worldToLocal(position) ?? position);
    if (!isOrthographic(camera)) return;
    camera.zoom *= (now.lens.top - now.lens.bottom) / (end.lens.top - end.lens.bottom);
    camera.updateProjectionMatrix();
  }

  #setbackOf(view: Camera): number {
    return isOrthographic(this.camera) ? this.#eyeDistance - view.distance : 0;
  }

  #eyeOf(view: Camera): Vector3 {
    const [eye, setback] = [new Vector3().copy(view.eye), this.#setbackOf(view)];
    return setback ? eye.addScaledVector(axes(view).forward as Vector3, -setback) : eye;
  }

  #refit(time: number): void {
    try {
      this.controller.fit(time);
    } catch (error) {
      if (!(error instanceof PivotryError)) throw error;
    }
  }

  /** Camera and target have moved as one, as after a character. A drag and its inertia can go on. */
  #follow(now: Snapshot): boolean {
    const before = this.#seen;
    const shift = now.target.clone().sub(before.target);
    const tolerance = 1e-9 * now.position.distanceTo(now.target);
    const follows =
      !sameTarget(now, before) &&
      same(now.up, before.up) &&
      now.position.clone().sub(before.position).distanceTo(shift) <= tolerance;
    if (follows) {
      this.#holdsTarget = true;
      this.controller.follow(before.target);
      this.controller.follow(now.target);
      this.controller.stopFollowing();
    }
    return follows;
  }

  /** Gives the camera the controller's view. True if that differs from the one it was last given. */
  push(): boolean {
    const { camera } = this;
    const view = this.controller.camera;
    const [eye, setback] = [this.#eyeOf(view), this.#setbackOf(view)];
    this.target.copy(writeView(camera, { ...view, eye, distance: view.distance + setback }));

    const planes = [camera.near, camera.far];
    this.#ownPlanes = planes.map((plane, i) =>
      plane === this.#writtenPlanes[i] ? this.#ownPlanes[i] : plane,
    );
    const [near, far] = this.#ownPlanes;
    if (this.settings.autoPlanes && this.hasScene) {
      const scale = scaleOf(camera);
      const least = isOrthographic(camera) ? -Infinity : LEAST_NEAR_FRACTION * view.distance;
      writePlanes(
        camera,
        Math.min(near, Math.max(view.lens.nearPlane + setback, least) / scale),
        Math.max(far, (view.lens.farPlane + setback) / scale),
      );
    } else {
      writePlanes(camera, near, far);
    }
    this.#writtenPlanes = [camera.near, camera.far];

    const before = this.#seen;
    this.#seen = takeSnapshot(camera, this.target);
    return (
      !same(before.pose, this.#seen.pose) ||
      !sameTarget(before, this.#seen) ||
      !same(planes, this.#writtenPlanes)
    );
  }
}
