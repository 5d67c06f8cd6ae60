// A controller lives in JavaScript's memory, and is lent to the module for each call. So it needs no
// freeing, and any number of them share one instance.
import * as layout from "./generated/layouts.js";
import type { Camera, Vec2 } from "./generated/layouts.js";
import { type Exports, run } from "./generated/main.js";
import { type Points, putPoints } from "./points.js";
import { float64 } from "./wasm/codec.js";
import { check, type Machine } from "./wasm/machine.js";

export interface Callbacks {
  /**
   * The depth (see depthOf) of the surface under a pixel, or null for a miss. It is called as a gesture
   * begins, up to about 50 times where the pointer misses, and must not call a controller.
   */
  pick?: ((camera: Camera, pixel: Vec2) => number | null | undefined) | null | undefined;
  /** Whether the camera shows any detail. A gesture stops zooming in where it does not. */
  hasDetail?: ((camera: Camera, pixel: Vec2) => boolean) | null | undefined;
}

export type Job<T> = (m: Machine<Exports>, controller: number) => T;

interface Bounds {
  model?: Points | undefined;
  focus?: Points | undefined;
}

export class ControllerState {
  callbacks: Callbacks = {};
  readonly #bytes = new Uint8Array(layout.controller.size);
  #bounds: Bounds = {};
  #key = Symbol();

  /** For a call that never reads the points. */
  call<T>(job: Job<T>): T {
    return run((m) => {
      const at = m.copy(this.#bytes);
      const result = job(m, at);
      this.#bytes.set(new Uint8Array(m.view.buffer, at, this.#bytes.length));
      return result;
    });
  }

  /** For a call that may read the points, or use a callback. */
  command<T>(job: Job<T>): T {
    return run((m) => {
      this.#load(m, this.#key, this.#bounds);
      // An exception must not pass through C, whose stack would then be lost.
      const errors: unknown[] = [];
      this.#listen(m, errors);
      try {
        const result = this.call(job);
        if (errors.length > 0) throw errors[0];
        return result;
      } finally {
        m.callbacks = undefined;
      }
    });
  }

  /**
   * Gives the model or the focus these points, or else the job gives it other bounds. The other's
   * points may move in the memory, so they are given again.
   */
  setBounds(which: keyof Bounds, points: Points | undefined, job?: Job<number>): void {
    if (job && !this.#bounds[which]) return check(this.command(job));
    const bounds = { ...this.#bounds, [which]: points };
    const key = Symbol();
    run((m) => {
      const { model, focus } = this.#load(m, key, bounds);
      this.call((_, at) => {
        if (focus) check(m.c.pvy_controller_set_focus_points(at, ...focus));
        if (job) check(job(m, at));
        if (model) check(m.c.pvy_controller_set_points(at, ...model));
      });
    });
    this.#bounds = bounds;
    this.#key = key;
  }

  /** Returns the points' places, unless they were there already. */
  #load(m: Machine<Exports>, key: symbol, bounds: Bounds) {
    if (m.callbacks) throw new Error("pivotry: a callback must not call a controller");
    const places: { [K in keyof Bounds]?: [number, number] | undefined } = {};
    if (bounds.model || bounds.focus) {
      m.keep(key, () => {
        places.model = bounds.model && putPoints(m, bounds.model);
        places.focus = bounds.focus && putPoints(m, bounds.focus);
      });
    }
    return places;
  }

  #listen(m: Machine<Exports>, errors: unknown[]): void {
    const ask = <T>(
      callback: ((camera: Camera, pixel: Vec2) => T) | null | undefined,
      camera: number,
      pixel: number,
    ) => {
      try {
        return callback?.(m.get(layout.camera, camera), m.get(layout.vec2, pixel));
      } catch (error) {
        errors.push(error);
      }
    };
    m.callbacks = {
      pick: (camera, pixel, result) => {
        const depth = ask(this.callbacks.pick, camera, pixel);
        if (typeof depth === "number") float64.write(m.view, result, depth);
        return typeof depth === "number";
      },
      hasDetail: (camera, pixel) => ask(this.callbacks.hasDetail, camera, pixel) ?? true,
    };
  }
}
