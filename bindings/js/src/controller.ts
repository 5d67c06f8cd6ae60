import { type Callbacks, ControllerState, type Job } from "./controller-state.js";
import * as layout from "./generated/layouts.js";
import type {
  Action,
  Box,
  Camera,
  Preset,
  Projection,
  Quat,
  Source,
  Vec2,
  Vec3,
} from "./generated/layouts.js";
import type { Exports } from "./generated/main.js";
import {
  completeEvent,
  completeMove,
  type ControllerEvent,
  type Move,
  padBindings,
  presetBindings,
  trimBindings,
} from "./input.js";
import type { Points } from "./points.js";
import { override, type Overrides } from "./wasm/codec.js";
import { check, type Machine } from "./wasm/machine.js";

type Settings = Omit<layout.ControllerOptions, "pick" | "pickContext" | "hasDetail">;

export interface ControllerOptions extends Settings, Callbacks {}

/** Any of the options. `bindings` may be a preset's name. */
export interface ControllerChanges extends Overrides<Omit<Settings, "bindings">>, Callbacks {
  bindings?: Preset | Overrides<layout.Bindings> | undefined;
}

function putOptions(
  m: Machine<Exports>,
  old: Settings,
  changes: ControllerChanges,
  callbacks: Callbacks,
): number {
  const bindings =
    typeof changes.bindings === "string" ? presetBindings(changes.bindings) : changes.bindings;
  const options = override(old, {
    ...changes,
    bindings,
    pick: undefined,
    hasDetail: undefined,
  } as Overrides<Settings>);
  return m.put(layout.controllerOptions, {
    ...options,
    bindings: padBindings(options.bindings),
    pick: callbacks.pick ? m.c.pvy_host_pick() : 0,
    pickContext: 0,
    hasDetail: callbacks.hasDetail ? m.c.pvy_host_has_detail() : 0,
  });
}

/**
 * Timestamped events go in, and the camera at any time comes out. Times and durations are in seconds,
 * on any one clock. It reads no clock and no DOM, and needs no disposing.
 */
export class Controller {
  readonly #state = new ControllerState();

  constructor(camera: Camera, options: ControllerChanges = {}) {
    this.#state.callbacks = { pick: options.pick, hasDetail: options.hasDetail };
    this.#do((m, at) => {
      const defaults = m.result(layout.controllerOptions, (to) =>
        m.c.pvy_default_controller_options(to),
      );
      return m.c.pvy_controller_init(
        at,
        m.put(layout.camera, camera),
        putOptions(m, defaults, options, options),
      );
    });
  }

  #do(job: Job<number>): void {
    check(this.#state.command(job));
  }

  /** As of the latest update, event or command, with its planes around the scene. */
  get camera(): Camera {
    return this.#state.call((m, at) => m.get(layout.camera, m.c.pvy_controller_camera(at) >>> 0));
  }

  /** Where the camera will come to rest if nothing more happens. */
  get destination(): Camera {
    return this.#state.call((m, at) =>
      m.result(layout.camera, (to) => m.c.pvy_controller_destination(to, at)),
    );
  }

  /** Whether a resize or a change of view would fit the model again. */
  get isFitted(): boolean {
    return this.#state.call((m, at) => m.c.pvy_controller_is_fitted(at) !== 0);
  }

  /** What the drag in progress does, and the point that it has grabbed or orbits. */
  get drag(): { action: Action; anchor: Vec3 } | null {
    return this.#state.call((m, at) => {
      const anchor = m.reserve(layout.vec3.size);
      const action = layout.action.wordOf(m.c.pvy_controller_action(at, anchor));
      return action === "none" ? null : { action, anchor: m.get(layout.vec3, anchor) };
    });
  }

  /** The click that the latest event completed. There are none without a `dragThreshold`. */
  get click(): { source: Source; pixel: Vec2 } | null {
    return this.#state.call((m, at) => {
      const pixel = m.reserve(layout.vec2.size);
      const source = layout.source.wordOf(m.c.pvy_controller_click(at, pixel));
      return source === "none" ? null : { source, pixel: m.get(layout.vec2, pixel) };
    });
  }

  /** A copy. Change them with setOptions. */
  get options(): ControllerOptions {
    const read: Settings = this.#state.call((m, at) =>
      m.result(layout.controllerOptions, (to) => m.c.pvy_controller_get_options(to, at)),
    );
    Reflect.deleteProperty(read, "pickContext");
    return { ...read, bindings: trimBindings(read.bindings), ...this.#state.callbacks };
  }

  /** Changes only the options that are given. Null takes a callback away. */
  setOptions(time: number, changes: ControllerChanges): void {
    const { pick = this.#state.callbacks.pick, hasDetail = this.#state.callbacks.hasDetail } =
      changes;
    const old = this.options;
    this.#do((m, at) =>
      m.c.pvy_controller_set_options(at, time, putOptions(m, old, changes, { pick, hasDetail })),
    );
    this.#state.callbacks = { pick, hasDetail };
  }

  /** False if the controller has no use for the event, or it is out of order. It is then yours. */
  event(event: ControllerEvent): boolean {
    return this.#state.command(
      (m, at) => m.c.pvy_controller_event(at, m.put(layout.event, completeEvent(event))) === 0,
    );
  }

  /** False once the camera is at rest: draw this frame, and no more until the next event or command. */
  update(time: number): boolean {
    return this.#state.call((m, at) => m.c.pvy_controller_update(at, time) !== 0);
  }

  /**
   * Sets the model, for fits, pivots, limits and planes. Null forgets it, and the focus too. The arrays
   * are kept and not copied, so set them again when they change. The camera stays where it is.
   */
  setModel(model: Points | Box | null): void {
    if (!model) {
      this.setFocus(null);
      this.#state.setBounds("model", undefined, (m, at) => m.c.pvy_controller_clear_model(at));
    } else if ("min" in model) {
      this.#state.setBounds("model", undefined, (m, at) =>
        m.c.pvy_controller_set_box(at, m.put(layout.box, model)),
      );
    } else {
      this.#state.setBounds("model", model);
    }
  }

  /** Sets what fits and the pivot use in the model's place, such as a selection. */
  setFocus(focus: Points | Box | null): void {
    if (!focus) {
      this.#state.setBounds("focus", undefined, (m, at) => m.c.pvy_controller_clear_focus(at));
    } else if ("min" in focus) {
      this.#state.setBounds("focus", undefined, (m, at) =>
        m.c.pvy_controller_set_focus_box(at, m.put(layout.box, focus)),
      );
    } else {
      this.#state.setBounds("focus", focus);
    }
  }

  /** Sets the bounds of what is drawn but never fitted, such as a ground grid. */
  setSceneBox(box: Box | null): void {
    this.#do((m, at) => m.c.pvy_controller_set_scene_box(at, m.putOptional(layout.box, box)));
  }

  /** A fitted model stays fitted. */
  setViewport(time: number, width: number, height: number): void {
    this.#do((m, at) => m.c.pvy_controller_set_viewport(at, time, width, height));
  }

  /** With a duration it is a dolly zoom. */
  setProjection(time: number, projection: Projection, duration = 0): void {
    const number = layout.projection.numberOf(projection);
    this.#do((m, at) =>
      duration === 0
        ? m.c.pvy_controller_set_projection(at, time, number)
        : m.c.pvy_controller_animate_projection(at, time, number, duration),
    );
  }

  /** Fits the focus, or else the model, as the options say. Any gesture stops an animated move. */
  fit(time: number, duration = 0): void {
    this.#do((m, at) => m.c.pvy_controller_fit(at, time, duration));
  }

  /** Turns to a view, as setView does. A fitted model is fitted again. */
  showView(time: number, azimuth: number, elevation: number, duration = 0): void {
    this.#do((m, at) => m.c.pvy_controller_show_view(at, time, azimuth, elevation, duration));
  }

  /** Goes to a saved camera. The viewport is unchanged. */
  moveTo(time: number, camera: Camera, duration = 0): void {
    this.#do((m, at) =>
      m.c.pvy_controller_move_to(at, time, m.put(layout.camera, camera), duration),
    );
  }

  /** Orbits, pans, zooms, looks around and travels, within the limits. Animated moves add up. */
  moveBy(time: number, amount: Move, duration = 0): void {
    this.#do((m, at) =>
      m.c.pvy_controller_move_by(at, time, m.put(layout.move, completeMove(amount)), duration),
    );
  }

  /** Moves by so much a second from now on, for a gamepad. Null stops that. */
  setRate(time: number, perSecond: Move | null): void {
    this.#do((m, at) =>
      m.c.pvy_controller_set_rate(
        at,
        time,
        m.putOptional(layout.move, perSecond && completeMove(perSecond)),
      ),
    );
  }

  /** Zooms until a pixel at the target is this many model units high. */
  setPixelSize(time: number, pixelSize: number, duration = 0): void {
    this.#do((m, at) => m.c.pvy_controller_set_pixel_size(at, time, pixelSize, duration));
  }

  /** Fills the picture with the nearest things between two corners, in pixels. */
  zoomToRectangle(time: number, corner: Vec2, opposite: Vec2, duration = 0): void {
    this.#do((m, at) =>
      m.c.pvy_controller_zoom_to_rectangle(
        at,
        time,
        m.put(layout.vec2, corner),
        m.put(layout.vec2, opposite),
        duration,
      ),
    );
  }

  /** Call it before each update. The camera moves, and with an orientation turns, as the object has. */
  follow(position: Vec3, orientation?: Quat): void {
    this.#do((m, at) =>
      m.c.pvy_controller_follow(
        at,
        m.put(layout.vec3, position),
        m.putOptional(layout.quat, orientation),
      ),
    );
  }

  stopFollowing(): void {
    this.#do((m, at) => m.c.pvy_controller_stop_following(at));
  }
}
