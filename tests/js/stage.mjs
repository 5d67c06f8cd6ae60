// A page with the controls on it, in Chromium. Nothing is drawn: points are projected by three.js.
import assert from "node:assert/strict";
import { after } from "node:test";
import { buildSync } from "esbuild";
import { launch, nextFrames } from "./browser.mjs";
import { assertPoint } from "./support.mjs";

const script = buildSync({
  stdin: { contents: 'export * from "three"; export * from "pivotry/three";', resolveDir: "." },
  bundle: true,
  globalName: "library",
  write: false,
}).outputFiles[0].text;
const browser = await launch();
after(() => browser.close());

// A ball far in front of the target, and another far behind it. It runs in the page.
function setUp({ orthographic, settings }) {
  const { Scene, Mesh, SphereGeometry, PerspectiveCamera, OrthographicCamera, PivotryControls } =
    window.library;
  const camera = orthographic
    ? new OrthographicCamera(-8, 8, 6, -6)
    : new PerspectiveCamera(50, 4 / 3);
  const scene = new Scene().add(
    ...[
      [0.8, 0.5, 7],
      [-6, 3, -20],
    ].map((at) => new Mesh(new SphereGeometry(0.4).translate(...at))),
  );
  camera.position.z = 10;
  const controls = Object.assign(
    new PivotryControls(camera, document.querySelector("div"), { scene }),
    settings,
  );
  const log = [];
  for (const type of ["start", "end", "rest"])
    controls.addEventListener(type, () => log.push(type));
  for (const type of ["click", "contextmenu"])
    addEventListener(type, (event) =>
      log.push(`${type} ${event.target.tagName} ${event.defaultPrevented}`),
    );
  Object.assign(window, { camera, controls, scene, log });
}

export async function open(t, settings = {}, orthographic = false) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 }, hasTouch: true });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(() => (assert.deepEqual(errors, []), page.close()));
  // The picture is 800 by 600 at (40, 40) on the screen.
  await page.setContent(`<body style="margin: 0; height: 3000px; user-select: none"><div style="width: 400px; height: 300px; border: 5px solid;
    padding: 15px; transform: scale(2); transform-origin: 0 0"><b>A label</b></div><input style="position: fixed; right: 0">`);
  await page.addScriptTag({ content: script });
  await page.evaluate(setUp, { orthographic, settings });
  const pixelOf = (point) =>
    page.evaluate((point) => {
      const { x, y } = new window.library.Vector3().copy(point).project(window.camera);
      return { x: 440 + 400 * x, y: 340 - 300 * y };
    }, point);
  const pointAt = (pixel) =>
    page.evaluate(({ x, y }) => {
      const caster = new window.library.Raycaster();
      caster.setFromCamera({ x: (x - 440) / 400, y: (340 - y) / 300 }, window.camera);
      return { ...caster.intersectObject(window.scene)[0].point };
    }, pixel);
  const grab = async (center) => {
    const { x, y } = await pixelOf(center);
    const pixel = { x: Math.round(x), y: Math.round(y) };
    return { pixel, point: await pointAt(pixel) };
  };
  const state = async () => (
    await nextFrames(page),
    page.evaluate(() => ({
      eye: { ...window.camera.position },
      target: { ...window.controls.target },
      zoom: window.camera.zoom,
      azimuth: window.controls.getAzimuthalAngle(),
      distance: window.controls.getDistance(),
      log: window.log.join(),
    }))
  );
  const holds = async (point, pixel) => (
    await nextFrames(page),
    assertPoint(await pixelOf(point), pixel, 0.05, "the grabbed point")
  );
  return { page, mouse: page.mouse, grab, state, holds };
}

export const [NEAR, FAR] = [
  { x: 0.8, y: 0.5, z: 7 },
  { x: -6, y: 3, z: -20 },
];
