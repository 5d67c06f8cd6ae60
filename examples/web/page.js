// Passes the browser's events to the controllers in cameras.c, and draws while they move.
import { makePainter } from "./painter.js";

// The values of pvy_event_kind.
const [PRESS, MOVE, RELEASE, WHEEL, TOUCH_DOWN, TOUCH_MOVE, TOUCH_UP, FOCUS_LOST] =
  [0, 1, 2, 3, 5, 6, 7, 11];

const { instance } = await WebAssembly.instantiateStreaming(fetch("cameras.wasm"));
const cameras = /** @type {Record<string, (...numbers: number[]) => number>} */ (instance.exports);
const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
const points = new Float32Array(buffer, cameras.start(), 3 * cameras.pointCount());
const canvases = [...document.querySelectorAll("canvas")];
const painters = canvases.map((canvas) => makePainter(canvas, points));
const now = () => performance.now() / 1000;
let frame = 0;

function draw() {
  const moving = painters.map((paint, view) => {
    const stillMoving = cameras.update(view, now());
    paint(new Float32Array(buffer, cameras.matrix(view), 16));
    return stillMoving;
  });
  frame = moving.some(Boolean) ? requestAnimationFrame(draw) : 0;
}

/** @param {(view: number) => void} action Is done to both views, so that they turn together. */
function change(action) {
  canvases.forEach((_, view) => action(view));
  frame ||= requestAnimationFrame(draw);
}

/** @type {(kind: number, event: MouseEvent, detail: number) => void} */
function send(kind, event, detail) {
  const time = event.timeStamp / 1000;
  change((view) => cameras.send(view, kind, time, event.offsetX, event.offsetY, detail));
}

/** @type {(mouseKind: number, touchKind: number) => (event: PointerEvent) => void} */
const pointerHandler = (mouseKind, touchKind) => (event) =>
  event.pointerType === "touch"
    ? send(touchKind, event, event.pointerId)
    : send(mouseKind, event, event.button + 1);

canvases.forEach((canvas, view) => {
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointerdown", pointerHandler(PRESS, TOUCH_DOWN));
  canvas.addEventListener("pointermove", pointerHandler(MOVE, TOUCH_MOVE));
  canvas.addEventListener("pointerup", pointerHandler(RELEASE, TOUCH_UP));
  canvas.addEventListener("pointercancel", pointerHandler(FOCUS_LOST, FOCUS_LOST));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    send(WHEEL, event, -event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? 100 : 3));
  });
  new ResizeObserver(() => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    cameras.resize(view, now(), canvas.clientWidth, canvas.clientHeight);
    frame ||= requestAnimationFrame(draw);
  }).observe(canvas);
});
document.querySelector("button")?.addEventListener("click", () => {
  change((view) => cameras.fit(view, now()));
});
