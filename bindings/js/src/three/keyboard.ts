// What a key does: the arrows pan, or with a modifier orbit, and + and - zoom.
import type { Move } from "../input.js";
import { type Settings, zoomStepOf } from "./settings.js";

const isTyping = ({ target }: KeyboardEvent) =>
  !!(target as HTMLElement | null)?.closest?.(
    "input, textarea, select, [contenteditable]:not([contenteditable=false])",
  );

/** Null for a key that is not the controls'. `height` is the picture's, in pixels. */
export function moveForKey(event: KeyboardEvent, settings: Settings, height: number): Move | null {
  if (!settings.enabled || event.altKey || event.defaultPrevented || isTyping(event)) return null;
  const { LEFT, RIGHT, UP, BOTTOM } = settings.keys;
  const x = Number(event.code === LEFT) - Number(event.code === RIGHT);
  const y = Number(event.code === UP) - Number(event.code === BOTTOM);
  const commands = event.ctrlKey || event.metaKey;
  if (x === 0 && y === 0) {
    // With Ctrl these zoom the page.
    const notches = Number(event.key === "+" || event.key === "=") - Number(event.key === "-");
    return notches && settings.enableZoom && !commands
      ? { zoom: -notches * Math.log2(zoomStepOf(settings)) }
      : null;
  }
  if (commands || event.shiftKey) {
    const angle = (2 * Math.PI * settings.keyRotateSpeed * settings.keyPanSpeed) / height;
    return settings.enableRotate ? { orbit: { x: -x * angle, y: y * angle } } : null;
  }
  const step = settings.keyPanSpeed / height;
  return settings.enablePan ? { pan: { x: -x * step, y: y * step } } : null;
}
