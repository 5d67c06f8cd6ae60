// Several cameras: one scale for them all, and the way from one to another.
import { completePlacement, type Placement } from "./fit.js";
import { run } from "./generated/extras.js";
import * as layout from "./generated/layouts.js";
import type { Camera, Keyframe } from "./generated/layouts.js";
import { array } from "./wasm/codec.js";

/** Zooms fitted views out to the scale of the widest. `options` are those of the fits. */
export const matchScales = (cameras: readonly Camera[], options?: Placement): Camera[] =>
  run((m) =>
    m.result(
      array(layout.camera, cameras.length),
      (at) =>
        m.c.pvy_match_scales(
          at,
          cameras.length,
          m.put(layout.fitOptions, completePlacement(options)),
        ),
      m.putAll(layout.camera, cameras),
    ),
  );

/** The camera at `t`, from 0 to 1. It turns the short way round, and keeps a level horizon level. */
export const interpolate = (from: Camera, to: Camera, t: number): Camera =>
  run((m) =>
    m.result(layout.camera, (at) =>
      m.c.pvy_interpolate(m.put(layout.camera, from), m.put(layout.camera, to), t, at),
    ),
  );

/** The camera on a smooth path through keyframes whose times increase. */
export const interpolatePath = (keyframes: readonly Keyframe[], time: number): Camera =>
  run((m) =>
    m.result(layout.camera, (at) =>
      m.c.pvy_interpolate_path(m.putAll(layout.keyframe, keyframes), keyframes.length, time, at),
    ),
  );
