// The events and moves that a controller is given, and the bindings that give events meaning.
import * as layout from "./generated/layouts.js";
import type { Action, Bindings, EventKind, Preset, Source, Vec2 } from "./generated/layouts.js";
import { run } from "./generated/main.js";
import { override, type Overrides } from "./wasm/codec.js";

/** Bit flags for `modifiers`, to be combined with |. */
export const Modifier = { shift: 1, control: 2, alt: 4, super: 8 } as const;

/** An event needs only the fields that its kind names. */
export interface ControllerEvent extends Overrides<layout.Event> {
  kind: EventKind;
  /** Seconds, on the clock that `update` is given. */
  time: number;
}

/** A move of the camera, or its rate. */
export type Move = Overrides<layout.Move>;

export function completeEvent(event: ControllerEvent): layout.Event {
  const zero: Vec2 = { x: 0, y: 0 };
  return override(
    {
      kind: event.kind,
      source: "none",
      time: NaN,
      pixel: zero,
      delta: zero,
      id: 0,
      modifiers: 0,
    } as layout.Event,
    event,
  );
}

export const completeMove = (move: Move): layout.Move =>
  override(
    run((m) => m.result(layout.move, (at) => m.c.pvy_no_move(at))),
    move,
  );

/** The C library has a fixed number of rows, and JavaScript sees only those in use. */
export const trimBindings = (bindings: Bindings): Bindings => ({
  ...bindings,
  rows: bindings.rows.filter((row) => row.source !== "none"),
});

const readPreset = (preset: Preset): Bindings =>
  run((m) =>
    m.result(layout.bindings, (at) => m.c.pvy_preset_bindings(at, layout.preset.numberOf(preset))),
  );

export function padBindings(bindings: Bindings): Bindings {
  const rows = [...bindings.rows];
  for (const most = readPreset("default").rows.length; rows.length < most;) {
    rows.push({ source: "none", modifiers: 0, action: "none" });
  }
  return { ...bindings, rows };
}

export const presetBindings = (preset: Preset): Bindings => trimBindings(readPreset(preset));

/** What a source does with these modifiers held. */
export const boundAction = (bindings: Bindings, source: Source, modifiers = 0): Action =>
  run((m) =>
    layout.action.wordOf(
      m.c.pvy_bound_action(
        m.put(layout.bindings, padBindings(bindings)),
        layout.source.numberOf(source),
        modifiers,
      ),
    ),
  );
