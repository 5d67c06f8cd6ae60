// The controls among what applications add: a ground, a sky, limits, and a target of their own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FAR, NEAR, open } from "./stage.mjs";
import { assertNear, assertPoint } from "./support.mjs";

const ORIGIN = { x: 0, y: 0, z: 0 };
const START = { x: 0, y: 0, z: 10 };
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

async function drag(mouse, [x, y], [right, down], button = "left") {
  await mouse.move(x, y);
  await mouse.down({ button });
  await mouse.move(x + right, y + down, { steps: 4 });
  await mouse.up({ button });
}

function addGround() {
  const { Mesh, PlaneGeometry } = window.library;
  window.scene.add(
    new Mesh(new PlaneGeometry(2000, 2000).rotateX(-Math.PI / 2).translate(0, -5, 0)),
  );
}

// Its middle is the origin, and it takes less than the picture.
function fitBox() {
  const { fitCamera, Box3, Vector3 } = window.library;
  fitCamera(window.camera, new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1)), {
    margin: 0.3,
  });
  window.controls.update();
}

test("a gesture on far ground keeps the model in view", async (t) => {
  const { page, mouse, state } = await open(t);
  await page.evaluate(addGround);
  const horizon = [200, 350];
  await drag(mouse, horizon, [30, 0]);
  assertPoint((await state()).target, ORIGIN);
  const before = await state();
  await mouse.wheel(0, -100);
  const moved = distance((await state()).eye, before.eye);
  assert(moved > 1 && moved < 2.5, `a notch goes ${moved}`);
  assert.equal(await page.evaluate(() => window.camera.near), 0.1);
});

test("a sky dome is not grabbed", async (t) => {
  const { page, mouse, state } = await open(t);
  await page.evaluate(() => {
    const { BackSide, Mesh, MeshBasicMaterial, SphereGeometry } = window.library;
    window.scene.add(new Mesh(new SphereGeometry(500), new MeshBasicMaterial({ side: BackSide })));
  });
  await drag(mouse, [700, 550], [60, 0], "right");
  assert(distance((await state()).eye, START) < 3);
});

test("after a fit and a zoom it orbits the point under the pointer, a reset or not", async (t) => {
  const { page, mouse, grab, holds } = await open(t);
  await page.evaluate(() => {
    window.library.fitCamera(window.camera, window.scene.children[0]);
    window.controls.update();
    window.controls.saveState();
    window.controls.pan(50, 0);
    window.controls.reset();
  });
  const { pixel, point } = await grab({ ...NEAR, x: NEAR.x + 0.3 });
  await mouse.move(pixel.x, pixel.y);
  for (let notch = 0; notch < 8; notch++) await mouse.wheel(0, -100);
  await drag(mouse, [pixel.x, pixel.y], [-40, 0]);
  await holds(point, pixel);
});

test("a limit on the polar angle keeps the camera above the target", async (t) => {
  const { page, mouse, state } = await open(t, { maxPolarAngle: 1.5 });
  await page.evaluate(addGround);
  await page.evaluate(fitBox);
  await page.evaluate(() => (window.controls.rotateUp(0.6), window.controls.dollyIn(0.3)));
  await drag(mouse, [440, 200], [0, -150]);
  const { eye, target } = await state();
  assertPoint({ ...target, z: 0 }, ORIGIN, 0.5);
  assertNear(Math.acos((eye.y - target.y) / distance(eye, target)), 1.5, 1e-6);
});

for (const orthographic of [false, true]) {
  test(`damped gestures go on while the target is set in every frame, ${orthographic ? "orthographic" : "in perspective"}`, async (t) => {
    const { page, mouse, state } = await open(t, { enableDamping: true }, orthographic);
    await page.evaluate(() => {
      (function follow(frame) {
        window.controls.target.set(0, 1e-4 * (frame % 2), 0);
        window.controls.update();
        requestAnimationFrame(() => follow(frame + 1));
      })(0);
    });
    await drag(mouse, [440, 340], [-75, 0]);
    await page.waitForTimeout(300);
    assertNear((await state()).azimuth, Math.PI / 4, 0.02);
    const { distance: before } = await state();
    await mouse.move(440, 340);
    for (let notch = 0; notch < 5; notch++) await mouse.wheel(0, -100);
    await page.waitForTimeout(300);
    const after = await state();
    assertNear(orthographic ? 1 / after.zoom : after.distance / before, 0.9 ** 5, 0.02);
  });
}

test("a grabbed point beyond the reach of a zoom still stays under the pointer", async (t) => {
  const { mouse, grab, holds } = await open(t);
  const { pixel, point } = await grab(FAR);
  await mouse.move(pixel.x, pixel.y);
  await mouse.down({ button: "right" });
  await mouse.wheel(0, -100);
  await mouse.move(pixel.x + 80, pixel.y);
  await holds(point, { x: pixel.x + 80, y: pixel.y });
});
