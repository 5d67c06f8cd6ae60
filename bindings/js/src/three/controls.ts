import { Vector3 } from "three";
import type { Object3D } from "three";
import { project, target, viewAngles } from "../camera.js";
import type { Camera, Vec2, Vec3 } from "../generated/layouts.js";
import type { Move } from "../input.js";
import { checkCamera, type ThreeCamera, type Viewport, viewportOf } from "./cameras.js";
import { rootOf } from "./drawn.js";
import { contentBoxOf, type PictureElement } from "./element.js";
import {
  anglesOf,
  type FitRecord,
  frame,
  type FramingOptions,
  type Subject,
  type View,
} from "./fitting.js";
import { moveForKey } from "./keyboard.js";
import { type InputEvent, PointerInput } from "./pointers.js";
import { Rig } from "./rig.js";
import { type PickFunction, SceneProbe } from "./scene-probe.js";
import { Settings, zoomsAtTarget } from "./settings.js";

export interface PivotryControlsOptions {
  /** What can be grabbed, and what `fit` frames. Default: the scene that the camera is in, if any. */
  scene?: Object3D | null | undefined;
  /** Takes the place of picking against the scene. */
  pick?: PickFunction | null | undefined;
}

export interface TransitionOptions {
  /** Seconds. Default: the controls' `duration`. */
  duration?: number | undefined;
}

interface Transition {
  end: number;
  fit?: FitRecord | undefined;
  settle(arrived: boolean): void;
}

const now = () => performance.now() / 1000;

/**
 * Orbits, pans and zooms so that what is grabbed stays under the pointer. It has the properties,
 * methods and events of OrbitControls, and goes on by itself while the camera moves.
 */
export class PivotryControls<TCamera extends ThreeCamera = ThreeCamera> extends Settings {
  domElement: PictureElement | null = null;
  scene: Object3D | null;
  pick: PickFunction | null;
  /** What `reset` goes back to. */
  readonly target0: Vector3;
  readonly position0: Vector3;
  zoom0: number;

  readonly #target = new Vector3();
  readonly #probe = new SceneProbe();
  #rig: Rig;
  #viewport: Viewport | undefined;
  #input: PointerInput | undefined;
  #connection: AbortController | undefined;
  #keys: AbortController | undefined;
  #transition: Transition | undefined;
  #cancelFrame: (() => void) | undefined;
  /** The latest time that the controller has been told. */
  #time = 0;
  #picksTarget = false;
  #isMoving = false;
  #isRegrabbing = false;
  /** Since the last "change" event. */
  #hasChanged = false;

  constructor(
    camera: TCamera,
    domElement: PictureElement | null = null,
    { scene = null, pick = null }: PivotryControlsOptions = {},
  ) {
    super();
    this.scene = scene;
    this.pick = pick;
    this.#rig = this.#makeRig(camera);
    if (domElement) this.connect(domElement);
    this.#prepare();
    this.update();
    this.target0 = this.target.clone();
    this.position0 = camera.position.clone();
    this.zoom0 = camera.zoom;
  }

  get object(): TCamera {
    return this.#rig.camera as TCamera;
  }

  set object(camera: TCamera) {
    this.#input?.release();
    this.#settle(false);
    this.#rig = this.#makeRig(camera);
  }

  /** The point that the camera looks at, in the world. Call `update` after changing it or the camera. */
  get target(): Vector3 {
    return this.#target;
  }

  set target(point: Vector3) {
    this.#target.copy(point);
  }

  #makeRig(camera: TCamera): Rig {
    checkCamera(camera);
    const pick = (view: Camera, pixel: Vec2) => {
      if (this.#picksTarget) return view.distance;
      const depth = this.#probe.pick(this.#sceneToUse, camera, this.pick, view, pixel);
      // A zoom holds every point on the pointer's ray, so only a pan needs the true depth.
      return depth === null || this.#input?.pans ? depth : this.#rig.withinReach(view, depth);
    };
    return new Rig(camera, this.#target, this, this.#viewport ?? viewportOf(camera), { pick });
  }

  get #sceneToUse(): Object3D | null {
    return this.scene ?? (this.object.parent && rootOf(this.object));
  }

  connect(element: PictureElement): void {
    this.disconnect();
    const { signal } = (this.#connection = new AbortController());
    this.domElement = element;
    this.#input = new PointerInput(
      element,
      this,
      {
        begin: () => this.#beginGesture(),
        end: () => this.dispatchEvent({ type: "end" }),
        catchUp: (stamp) => void this.#pull(stamp / 1000),
        send: (event, atTarget) => this.#send(event, atTarget),
        move: (amount) => this.#moveBy(amount, zoomsAtTarget(this)),
        targetPixel: () => this.#targetPixel(),
      },
      signal,
    );
    const observer = new ResizeObserver(() => (this.#measure(), this.#requestFrame()));
    const { touchAction } = element.style;
    observer.observe(element);
    element.style.touchAction = "none";
    signal.addEventListener(
      "abort",
      () => (observer.disconnect(), (element.style.touchAction = touchAction)),
    );
    this.#measure();
  }

  disconnect(): void {
    this.#connection?.abort();
    this.#connection = this.#input = undefined;
    this.stopListenToKeyEvents();
  }

  /** Removes every listener, stops all motion and lets go of the model. `connect` starts it again. */
  dispose(): void {
    this.disconnect();
    this.#settle(false);
    this.#cancelFrame?.();
    this.#cancelFrame = undefined;
    this.#isMoving = false;
    this.#rig = this.#makeRig(this.object);
  }

  listenToKeyEvents(element: HTMLElement | Window): void {
    this.stopListenToKeyEvents();
    const { signal } = (this.#keys = new AbortController());
    const onKey = (event: KeyboardEvent) => {
      const move = moveForKey(event, this, this.#rig.controller.camera.height);
      if (!move) return;
      event.preventDefault();
      this.#moveBy(move, zoomsAtTarget(this));
    };
    (element as HTMLElement).addEventListener("keydown", onKey, { signal });
  }

  stopListenToKeyEvents(): void {
    this.#keys?.abort();
    this.#keys = undefined;
  }

  /**
   * Takes up changes to the camera, the target and the settings, and brings the camera up to now. It
   * need not be called in each frame, but may be. True if the camera has moved.
   */
  update(): boolean {
    const time = this.#pull();
    const { controller } = this.#rig;
    let moving = controller.update(time);
    const transition = this.#transition;
    const arrives = transition && time >= transition.end;
    if (arrives && transition.fit) {
      this.#rig.adoptFit(time, transition.fit);
      moving = controller.update(time);
    }
    this.#push();
    const stops = !moving && this.#isMoving;
    this.#isMoving = moving;
    if (arrives) this.#settle(true);
    if (moving || this.#transition) this.#requestFrame();
    const changed = this.#announce();
    if (stops) this.dispatchEvent({ type: "rest" });
    return changed;
  }

  /** Frames the scene. Like every transition, it gives true on arrival, and false if it is cut short. */
  fit(options?: FramingOptions & TransitionOptions): Promise<boolean> {
    const scene = this.#sceneToUse;
    return scene
      ? this.focus(scene, options)
      : Promise.reject(new TypeError("pivotry: fit needs the controls' `scene`"));
  }

  /** Frames some objects or a box, and orbits their middle from then on. */
  focus(subject: Subject, options: FramingOptions & TransitionOptions = {}): Promise<boolean> {
    return this.transition(() => frame(this.object, subject, options, this.#viewport), options);
  }

  /** Turns to a view. A model that is fitted stays so. */
  async showView(
    view: View,
    { duration = this.duration }: TransitionOptions = {},
  ): Promise<boolean> {
    const angles = anglesOf(view);
    const pendingFit = this.#transition?.fit;
    if (pendingFit)
      return this.focus(pendingFit.subject, { ...pendingFit.options, view, duration });
    this.#rig.controller.showView(this.#prepare(), ...angles, duration);
    return this.#awaitArrival(duration);
  }

  /** Goes to a position, in the coordinates of the camera's parent, and looks at a point in the world. */
  moveTo(position: Vec3, target: Vec3, options?: TransitionOptions): Promise<boolean> {
    return this.transition(
      () => (this.object.position.copy(position), this.target.copy(target)),
      options,
    );
  }

  /** Animates the way to wherever `change` puts the camera and the target, by hand or with fitCamera. */
  async transition(
    change: () => unknown,
    { duration = this.duration }: TransitionOptions = {},
  ): Promise<boolean> {
    this.#prepare();
    change();
    const fit = this.#rig.takeNewFit();
    const wish = this.#rig.readWish(this.#rig.controller.camera, fit);
    const time = this.#tick();
    this.#rig.applySettings(time);
    this.#rig.controller.moveTo(time, wish, duration);
    this.#push();
    return this.#awaitArrival(duration, fit);
  }

  saveState(): void {
    this.target0.copy(this.target);
    this.position0.copy(this.object.position);
    this.zoom0 = this.object.zoom;
  }

  reset(): void {
    this.#input?.release();
    this.#rig.jump(this.#pull(), this.#viewport ?? viewportOf(this.object), () => {
      this.target.copy(this.target0);
      this.object.position.copy(this.position0);
      this.object.zoom = this.zoom0;
      this.object.updateProjectionMatrix();
    });
    this.#push();
    this.#settle(false);
    this.update();
  }

  getDistance(): number {
    return this.object.getWorldPosition(new Vector3()).distanceTo(this.target);
  }

  getPolarAngle(): number {
    return Math.PI / 2 - viewAngles(this.#rig.controller.camera).elevation;
  }

  getAzimuthalAngle(): number {
    return viewAngles(this.#rig.controller.camera).azimuth;
  }

  rotateLeft(angle: number): void {
    this.#moveBy({ orbit: { x: -angle } });
  }

  rotateUp(angle: number): void {
    this.#moveBy({ orbit: { y: angle } });
  }

  /** Moves the picture by so many pixels, to the right and down. */
  pan(right: number, down: number): void {
    const { height } = this.#rig.controller.camera;
    this.#moveBy({ pan: { x: -right / height, y: down / height } });
  }

  /** Multiplies the distance by `scale`. */
  dollyIn(scale: number): void {
    this.#moveBy({ zoom: -Math.log2(scale) });
  }

  dollyOut(scale: number): void {
    this.dollyIn(1 / scale);
  }

  #measure(): void {
    const box = this.domElement && contentBoxOf(this.domElement);
    if (box && box.width > 0 && box.height > 0)
      this.#viewport = { width: box.width, height: box.height };
  }

  /** An event is stamped before it is handled, but time must not run backward. */
  #tick(time = now()): number {
    return (this.#time = Math.max(this.#time, Math.min(time, now())));
  }

  #pull(stamp?: number): number {
    const time = this.#tick(stamp);
    const interrupts = this.#rig.pull(
      time,
      this.#viewport ?? viewportOf(this.object),
      !!this.#transition,
    );
    this.#push();
    if (interrupts) {
      this.#settle(false);
      this.#isRegrabbing = this.#rig.resumesDrag = true;
      this.#rig.applySettings(time);
      this.#input?.regrab();
      this.#isRegrabbing = false;
    }
    return time;
  }

  /** Before a gesture or a command, whose time it returns: the page and the scene may have changed. */
  #prepare(comesOften = false): number {
    this.#measure();
    this.#pull();
    const box = this.#probe.survey(this.#sceneToUse, this.object, comesOften);
    if (box || this.#rig.hasScene) this.#rig.controller.setModel(box);
    this.#rig.hasScene = box !== null;
    this.#push();
    if (this.#hasChanged) this.#requestFrame();
    return this.#tick();
  }

  #beginGesture(): void {
    this.#prepare(true);
    this.#rig.resumesDrag = false;
    this.dispatchEvent({ type: "start" });
  }

  #send({ stamp, ...event }: InputEvent, atTarget = false): void {
    const time = this.#pull(stamp === undefined ? undefined : stamp / 1000);
    this.#picksTarget = atTarget;
    try {
      if (!this.#rig.controller.event({ ...event, time })) return;
    } finally {
      this.#picksTarget = false;
    }
    if (event.kind !== "focusLost" && !this.#isRegrabbing) this.#settle(false);
    this.#show();
  }

  #moveBy(amount: Move, atTarget = true): void {
    this.#rig.moveBy(this.#prepare(true), amount, atTarget);
    this.#settle(false);
    this.#show();
  }

  /** What has been done at once shows at once, and the next frame sees whether anything goes on. */
  #show(): void {
    if (this.#isRegrabbing) return;
    this.#isMoving = true;
    this.#requestFrame();
    this.#push();
    this.#announce();
  }

  #push(): void {
    this.#hasChanged = this.#rig.push() || this.#hasChanged;
  }

  #announce(): boolean {
    const changed = this.#hasChanged;
    this.#hasChanged = false;
    if (changed) this.dispatchEvent({ type: "change" });
    return changed;
  }

  #targetPixel(): Vec2 {
    const view = this.#rig.controller.camera;
    return project(view, target(view)) ?? { x: view.width / 2, y: view.height / 2 };
  }

  #awaitArrival(duration: number, fit?: FitRecord): Promise<boolean> {
    this.#settle(false);
    this.#isMoving = true;
    const arrival = new Promise<boolean>(
      (settle) => (this.#transition = { end: this.#time + duration, fit, settle }),
    );
    this.update();
    return arrival;
  }

  #settle(arrived: boolean): void {
    this.#transition?.settle(arrived);
    this.#transition = undefined;
  }

  /** Node has no frames. */
  #requestFrame(): void {
    if (this.#cancelFrame) return;
    const step = () => ((this.#cancelFrame = undefined), this.update());
    if (typeof requestAnimationFrame === "function") {
      const id = requestAnimationFrame(step);
      this.#cancelFrame = () => cancelAnimationFrame(id);
    } else {
      const id = setTimeout(step, 16);
      this.#cancelFrame = () => clearTimeout(id);
    }
  }
}
