// From Pointer Events and the wheel to the library's events.
import type { Vec2 } from "../generated/layouts.js";
import { type ControllerEvent, Modifier, type Move } from "../input.js";
import { contentBoxOf, pixelOf, type PictureElement } from "./element.js";
import {
  zoomsAtTarget,
  actionOf,
  DRAG_THRESHOLD,
  PIXELS_PER_NOTCH,
  type Settings,
  zoomStepOf,
} from "./settings.js";

/** An event's time is the DOM's stamp, in milliseconds, and may be left out. */
export type InputEvent = Omit<ControllerEvent, "time"> & { stamp?: number };

export interface InputReceiver {
  begin(): void;
  end(): void;
  /** Takes up what the application has changed, which may call for `regrab`. */
  catchUp(stamp: number): void;
  /** With `atTarget`, a gesture that the event begins works at the target's depth. */
  send(event: InputEvent, atTarget?: boolean): void;
  move(amount: Move): void;
  targetPixel(): Vec2;
}

type Button = "leftButton" | "middleButton" | "rightButton";

/** By their bits in `buttons`. A pen's tip is the first, its barrel button the second, its eraser 32. */
const buttons: [number, Button][] = [
  [1 | 32, "leftButton"],
  [2, "rightButton"],
  [4, "middleButton"],
];

const swaps = (event: MouseEvent) => event.shiftKey || event.ctrlKey || event.metaKey;

const distance = (a: Vec2, b: Vec2) => Math.hypot(a.x - b.x, a.y - b.y);

interface Pointer {
  isFinger: boolean;
  pressedAt: Vec2;
  pixel: Vec2;
  isCaptured: boolean;
}

/** The button whose press began the drag. Any other is ignored until this one is released. */
interface Drag {
  source: Button;
  modifiers: number;
  /** Added to its pixels, so that a zoom can begin on the target. */
  shift?: Vec2 | undefined;
}

export class PointerInput {
  readonly #pointers = new Map<number, Pointer>();
  #drag: Drag | undefined;
  #buttons = 0;
  /** The fingers may not both pan and zoom, so they are followed here and not by the library. */
  #pinchesHere = false;
  /** Of the listeners that last as long as a gesture. */
  #gesture: AbortController | undefined;

  constructor(
    readonly element: PictureElement,
    readonly settings: Settings,
    readonly receiver: InputReceiver,
    signal: AbortSignal,
  ) {
    const target = element as HTMLElement;
    target.addEventListener("pointerdown", this.#onDown, { signal });
    target.addEventListener("wheel", this.#onWheel, { signal, passive: false });
    target.addEventListener("contextmenu", (event) => this.#claim(event, "rightButton"), {
      signal,
    });
    // Some browsers would start to scroll.
    target.addEventListener(
      "mousedown",
      (event) => event.button === 1 && this.#claim(event, "middleButton"),
      { signal },
    );
    signal.addEventListener("abort", () => this.release());
  }

  /** Whether what is held pans. */
  get pans(): boolean {
    if (this.#drag)
      return actionOf(this.settings, this.#drag.source, this.#drag.modifiers > 0) === "pan";
    return (
      this.#pointers.size > 1 ||
      (this.#holdsFinger && actionOf(this.settings, "oneFinger") === "pan")
    );
  }

  /** Lets go of every button and finger, with no inertia. */
  release(): void {
    if (!this.#gesture) return;
    this.receiver.send({ kind: "focusLost" });
    for (const id of [...this.#pointers.keys()]) this.#forget(id);
  }

  /** Presses again what is held, after the application has moved the camera and so ended the drag. */
  regrab(): void {
    for (const [id, { isFinger, pixel }] of this.#pointers) {
      if (isFinger && !this.#pinchesHere) this.receiver.send({ kind: "touchDown", id, pixel });
      else if (!isFinger && this.#drag) this.#sendDrag("press", this.#drag, pixel);
    }
  }

  #claim(event: MouseEvent, source: Button): void {
    if (
      this.settings.enabled &&
      (this.#gesture || actionOf(this.settings, source, swaps(event)) !== "none")
    )
      event.preventDefault();
  }

  #beginGesture(): void {
    const { signal } = (this.#gesture = new AbortController());
    const page = this.element.ownerDocument;
    // On the way down, so that nothing can keep a release from here.
    for (const type of ["pointermove", "pointerup"] as const)
      page.addEventListener(type, this.#onChange, { signal, capture: true });
    page.addEventListener(
      "pointercancel",
      ({ pointerId }) => this.#pointers.has(pointerId) && this.release(),
      { signal, capture: true },
    );
    page.addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel(), { signal });
    page.defaultView?.addEventListener("blur", () => this.release(), { signal });
    this.receiver.begin();
  }

  #cancel(): void {
    this.receiver.send({ kind: "cancel" });
    this.release();
  }

  #forget(id: number): void {
    if (this.#pointers.get(id)?.isCaptured && this.element.hasPointerCapture(id))
      this.element.releasePointerCapture(id);
    this.#pointers.delete(id);
    if (this.#pointers.size > 0 || !this.#gesture) return;
    this.#gesture.abort();
    this.#gesture = this.#drag = undefined;
    this.#buttons = 0;
    this.#pinchesHere = false;
    this.receiver.end();
  }

  readonly #onDown = (event: PointerEvent): void => {
    const isFinger = event.pointerType === "touch";
    // A first pointer of its kind while another is held means that a release was lost.
    if (this.#pointers.has(event.pointerId) || (isFinger && event.isPrimary && this.#holdsFinger))
      this.release();
    const source = buttons.find(([bits]) => event.buttons & bits)?.[1] ?? "none";
    const wanted = isFinger || actionOf(this.settings, source, swaps(event)) !== "none";
    if (!this.settings.enabled || !wanted || (this.#gesture && !(isFinger && this.#holdsFinger)))
      return;
    if (!this.#gesture) this.#beginGesture();
    const pixel = pixelOf(this.element, event);
    this.#pointers.set(event.pointerId, { isFinger, pressedAt: pixel, pixel, isCaptured: false });
    if (isFinger) this.#landFinger(event, pixel);
    else this.#noteButtons(event, pixel);
  };

  get #holdsFinger(): boolean {
    return [...this.#pointers.values()].some((pointer) => pointer.isFinger);
  }

  readonly #onChange = (event: PointerEvent): void => {
    const pointer = this.#pointers.get(event.pointerId);
    if (!pointer) return;
    if (!this.settings.enabled) return this.release();
    this.receiver.catchUp(event.timeStamp);
    const lifts = event.type === "pointerup";
    const [before, pixel] = [pointer.pixel, (pointer.pixel = pixelOf(this.element, event))];
    // Capture would send a click to this element instead of a child, so it waits for a drag.
    if (
      !lifts &&
      !pointer.isCaptured &&
      event.isTrusted &&
      distance(pixel, pointer.pressedAt) > DRAG_THRESHOLD
    ) {
      pointer.isCaptured = true;
      if (this.element.isConnected) this.element.setPointerCapture(event.pointerId);
    }
    if (!pointer.isFinger) this.#noteButtons(event, pixel);
    else if (this.#pinchesHere) this.#pinch(pointer, before);
    else
      this.receiver.send({
        kind: lifts ? "touchUp" : "touchMove",
        id: event.pointerId,
        pixel,
        stamp: event.timeStamp,
      });
    if (lifts || (!pointer.isFinger && event.buttons === 0)) this.#forget(event.pointerId);
  };

  #sendDrag(
    kind: "press" | "move" | "release",
    { source, modifiers, shift }: Drag,
    { x, y }: Vec2,
    stamp?: number,
  ): void {
    const pixel = { x: x + (shift?.x ?? 0), y: y + (shift?.y ?? 0) };
    this.receiver.send({ kind, source, modifiers, pixel, stamp }, !!shift);
  }

  /** A second button comes and goes as a move, and only `buttons` tells of it. */
  #noteButtons(event: PointerEvent, pixel: Vec2): void {
    const pressed = event.buttons & ~this.#buttons;
    const drag = this.#drag;
    this.#buttons = event.buttons;
    if (drag) {
      const holds = buttons.some(
        ([bits, source]) => source === drag.source && event.buttons & bits,
      );
      this.#drag = holds ? drag : undefined;
      // A move in which no button changed has -1. If the button is up by then, it was released elsewhere.
      if (!holds && event.type === "pointermove" && event.button === -1)
        this.receiver.send({ kind: "focusLost" });
      else this.#sendDrag(holds ? "move" : "release", drag, pixel, event.timeStamp);
    }
    const source = buttons.find(([bits]) => pressed & bits)?.[1];
    if (this.#drag || !source) return;
    const center =
      zoomsAtTarget(this.settings) && actionOf(this.settings, source) === "zoom"
        ? this.receiver.targetPixel()
        : undefined;
    this.#drag = {
      source,
      modifiers: swaps(event) ? Modifier.shift : 0,
      shift: center && { x: center.x - pixel.x, y: center.y - pixel.y },
    };
    this.#sendDrag("press", this.#drag, pixel, event.timeStamp);
  }

  #landFinger(event: PointerEvent, pixel: Vec2): void {
    const { enablePan, enableZoom, touches } = this.settings;
    if (this.#pointers.size > 1 && !(enablePan && enableZoom && typeof touches.TWO === "number")) {
      this.#pinchesHere = true;
      this.receiver.send({ kind: "focusLost" });
    } else if (!this.#pinchesHere) {
      this.receiver.send({ kind: "touchDown", id: event.pointerId, pixel, stamp: event.timeStamp });
    }
  }

  #pinch(moved: Pointer, before: Vec2): void {
    const other = [...this.#pointers.values()].find((pointer) => pointer !== moved);
    if (!other || typeof this.settings.touches.TWO !== "number") return;
    const zoom = Math.log2(distance(moved.pixel, other.pixel) / distance(before, other.pixel));
    const height = 2 * contentBoxOf(this.element).height; // The middle moves half as far as a finger.
    if (this.settings.enableZoom && Number.isFinite(zoom)) this.receiver.move({ zoom });
    if (this.settings.enablePan)
      this.receiver.move({
        pan: { x: (before.x - moved.pixel.x) / height, y: (moved.pixel.y - before.y) / height },
      });
  }

  readonly #onWheel = (event: WheelEvent): void => {
    // Shift turns a wheel's motion sideways.
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    if (!this.settings.enabled || !this.settings.enableZoom || delta === 0) return;
    event.preventDefault();
    // A pinch on a trackpad comes as small steps with Ctrl, and means a scale of exp(-delta / 100).
    const pinches =
      event.ctrlKey && event.deltaMode === event.DOM_DELTA_PIXEL && Math.abs(delta) < 50;
    const notches = pinches
      ? delta / 100 / Math.log(zoomStepOf(this.settings))
      : -delta / [100, 3, 1][event.deltaMode];
    const alone = !this.#gesture;
    if (alone) this.receiver.begin();
    const pixel = zoomsAtTarget(this.settings)
      ? this.receiver.targetPixel()
      : pixelOf(this.element, event);
    const y = pinches ? notches * PIXELS_PER_NOTCH : notches;
    this.receiver.send(
      { kind: pinches ? "scroll" : "wheel", pixel, delta: { x: 0, y }, stamp: event.timeStamp },
      zoomsAtTarget(this.settings),
    );
    if (alone) this.receiver.end();
  };
}
