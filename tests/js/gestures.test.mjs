// The controls under real input.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fingersOn, nextFrames } from "./browser.mjs";
import { FAR, NEAR, open } from "./stage.mjs";
import { assertNear, assertPoint } from "./support.mjs";

const shifted = ({ x, y }, right, down) => ({ x: x + right, y: y + down });

for (const orthographic of [false, true]) {
  for (const center of [NEAR, FAR]) {
    const which = `${center === NEAR ? "near" : "far"} point, ${orthographic ? "orthographic" : "in perspective"}`;

    test(`the mouse holds a ${which}, through a pan and a zoom`, async (t) => {
      const { mouse, grab, holds, state } = await open(t, {}, orthographic);
      const { pixel, point } = await grab(center);
      await mouse.move(pixel.x, pixel.y);
      await mouse.down({ button: "right" });
      for (const step of [50, 100, 150]) {
        await mouse.move(pixel.x + step, pixel.y + step / 5);
        await holds(point, shifted(pixel, step, step / 5));
      }
      await mouse.up({ button: "right" });
      for (let notch = 0; notch < 12; notch++) {
        await mouse.wheel(0, -300);
        await holds(point, shifted(pixel, 150, 30));
      }
      const { eye, zoom } = await state();
      assert(
        orthographic ? zoom > 40 : eye.z > point.z && eye.z - point.z < 1,
        `it comes close, and not through: ${zoom}, ${eye.z}`,
      );
    });

    test(`fingers hold a ${which}, through a pan and a pinch`, async (t) => {
      const { page, grab, holds } = await open(t, {}, orthographic);
      const [touch, { pixel, point }] = [await fingersOn(page), await grab(center)];
      await touch("touchStart", shifted(pixel, -40, 0), shifted(pixel, 40, 0));
      for (const [shift, spread] of [
        [30, 40],
        [60, 40],
        [60, 80],
        [20, 140],
        [20, 30],
      ]) {
        await touch(
          "touchMove",
          shifted(pixel, -spread - shift, shift),
          shifted(pixel, spread - shift, shift),
        );
        await holds(point, shifted(pixel, -shift, shift));
      }
      await touch("touchEnd");
      assert.equal(await page.evaluate(() => scrollY), 0);
    });
  }
}

test("chorded buttons leave no drag behind", async (t) => {
  const { mouse, state } = await open(t);
  await mouse.move(300, 300);
  for (const [change, button] of [
    ["down", "right"],
    ["down", "left"],
    ["up", "right"],
    ["up", "left"],
  ])
    await mouse[change]({ button });
  const before = await state();
  await mouse.move(500, 400, { steps: 3 });
  assert.deepEqual((await state()).eye, before.eye);
  assert.match(before.log, /^start,.*end/);
  // Once the first button is up, the next press begins a drag of its own.
  await mouse.down({ button: "right" });
  await mouse.down({ button: "middle" });
  await mouse.up({ button: "right" });
  await mouse.down({ button: "left" });
  await mouse.move(350, 400, { steps: 3 });
  assertNear((await state()).azimuth, Math.PI / 2, 1e-6);
});

test("a click reaches a child and moves nothing, and a drag goes on outside the element", async (t) => {
  const { mouse, state } = await open(t);
  await mouse.move(60, 55);
  await mouse.down();
  await mouse.move(62, 56);
  await mouse.up();
  assert.match((await state()).log, /click B false/);
  assertPoint((await state()).eye, { x: 0, y: 0, z: 10 });
  await mouse.move(800, 300);
  await mouse.down();
  await mouse.move(950, 300, { steps: 3 });
  await mouse.up();
  await mouse.move(100, 300);
  assertNear((await state()).azimuth, -Math.PI / 2, 1e-6);
  // A drag that comes back to the child is no click on it.
  await mouse.move(60, 55);
  await mouse.down();
  await mouse.move(200, 55);
  await mouse.move(60, 55);
  await mouse.up();
  assert.equal((await state()).log.match(/click B/g).length, 1);
});

test("Shift swaps orbiting and panning, and Escape undoes a drag", async (t) => {
  const { page, mouse, grab, holds, state } = await open(t);
  const { pixel, point } = await grab(NEAR);
  await page.keyboard.down("Shift");
  await mouse.move(pixel.x, pixel.y);
  await mouse.down();
  await mouse.move(300, 300);
  await holds(point, { x: 300, y: 300 });
  await page.keyboard.press("Escape");
  await mouse.move(200, 200);
  await mouse.up();
  await holds(point, pixel);
  await mouse.down({ button: "right" });
  await mouse.move(140, 200);
  assertNear((await state()).azimuth, Math.PI / 5, 1e-6);
});

test("a pen orbits, and pans with its barrel button", async (t) => {
  const { page, grab, holds, state } = await open(t);
  const session = await page.context().newCDPSession(page);
  const pen = (type, { x, y }, button, buttons) =>
    session.send("Input.dispatchMouseEvent", { type, x, y, button, buttons, pointerType: "pen" });
  const { pixel, point } = await grab(NEAR);
  for (const [button, buttons] of [
    ["right", 2],
    ["left", 1],
  ]) {
    await pen("mousePressed", pixel, button, buttons);
    await pen("mouseMoved", shifted(pixel, -60, 0), button, buttons);
    await pen("mouseReleased", shifted(pixel, -60, 0), button, 0);
    if (button === "right") await holds(point, shifted(pixel, -60, 0));
  }
  assertNear((await state()).azimuth, Math.PI / 5, 1e-6);
});

test("a wheel counts in pixels, lines or pages, and a trackpad's pinch is exact", async (t) => {
  const { page, state } = await open(t, {}, true);
  const wheels = [
    { deltaY: -100 },
    { deltaY: -3, deltaMode: 1 },
    { deltaY: -1, deltaMode: 2 },
    { deltaY: -100 * Math.log(1.25), ctrlKey: true },
  ];
  for (const [i, wheel] of wheels.entries()) {
    const { zoom } = await state();
    const passes = await page.evaluate(
      (wheel) =>
        window.controls.domElement.dispatchEvent(
          new WheelEvent("wheel", { clientX: 99, clientY: 99, cancelable: true, ...wheel }),
        ),
      wheel,
    );
    assert(!passes);
    assertNear((await state()).zoom / zoom, i < 3 ? 1 / 0.9 : 1.25, 1e-6);
  }
});

test("keys pan, orbit and zoom, but not while the user types", async (t) => {
  const { page, holds, state } = await open(t, { zoomToCursor: false });
  await page.evaluate(() => window.controls.listenToKeyEvents(window));
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await holds({ x: 0, y: 0, z: 0 }, { x: 447, y: 326 });
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("+");
  await page.focus("input");
  await page.keyboard.press("-");
  assert((await state()).azimuth < -0.01);
  assertNear((await state()).distance, 9, 1e-6);
});

test("with no panning the target stays where it is", async (t) => {
  const { page, mouse, grab, state } = await open(t, { enablePan: false });
  const [touch, { pixel }] = [await fingersOn(page), await grab(NEAR)];
  await mouse.move(pixel.x, pixel.y);
  await mouse.wheel(0, -100);
  for (const button of ["middle", "right", "left"]) {
    await mouse.down({ button });
    await mouse.move(pixel.x + 9, pixel.y + (button === "middle" ? 40 : 0));
    await mouse.up({ button });
  }
  assertNear((await state()).distance, 10, 0.5);
  const before = await state();
  await touch("touchStart", { x: 100, y: 100 }, { x: 200, y: 100 });
  await touch("touchMove", { x: 300, y: 200 }, { x: 500, y: 200 });
  await touch("touchEnd");
  assertPoint((await state()).target, { x: 0, y: 0, z: 0 }, 1e-6);
  assertNear((await state()).distance, before.distance / 2, 1e-6);
});

test("a drag goes on while the application moves the target", async (t) => {
  const { page, mouse, state } = await open(t);
  await mouse.move(400, 300);
  await mouse.down();
  for (const [i, carriesCamera] of [true, false, true, false].entries()) {
    await page.evaluate(
      (carriesCamera) => (
        (window.controls.target.y += 0.1),
        (window.camera.position.y += carriesCamera ? 0.1 : 0)
      ),
      carriesCamera,
    );
    await mouse.move(400 - [54, 56, 58, 60][i], 300);
    await nextFrames(page);
  }
  assertNear((await state()).azimuth, Math.PI / 5, 1e-6);
  assertPoint((await state()).target, { x: 0, y: 0.4, z: 0 });
});

test("inertia runs with no loop of the application's, and then no frame is asked for", async (t) => {
  const { page, state } = await open(t, { enableDamping: true, dampingFactor: 0.3 });
  await page.evaluate(() => {
    for (let i = 0; i < 6; i++) {
      for (const until = performance.now() + 8; performance.now() < until;);
      const type = i === 0 ? "pointerdown" : i < 5 ? "pointermove" : "pointerup";
      window.controls.domElement.dispatchEvent(
        new PointerEvent(type, {
          clientX: 400 - 3 * i,
          clientY: 300,
          buttons: +(i < 5),
          bubbles: true,
        }),
      );
    }
  });
  await page.waitForFunction(() => window.log.at(-1) === "rest");
  assert((await state()).azimuth > (2 * Math.PI * 15.5) / 600);
  await page.evaluate(() => (window.requestAnimationFrame = () => window.log.push("frame")));
  await page.waitForTimeout(100);
  assert.equal(await page.evaluate(() => window.log.at(-1)), "rest");
});

test("a callback takes the place of picking", async (t) => {
  const { page, mouse, holds } = await open(t);
  await page.evaluate(() => (window.controls.pick = (ray) => ray.at(2, ray.origin.clone())));
  await mouse.move(440, 340);
  await mouse.down({ button: "right" });
  await mouse.move(200, 100);
  await holds({ x: 0, y: 0, z: 8 }, { x: 200, y: 100 });
});

test("disabled or disposed of, it leaves the page alone", async (t) => {
  for (const stop of [() => (window.controls.enabled = false), () => window.controls.dispose()]) {
    const { page, mouse, state } = await open(t);
    await mouse.move(400, 300);
    await mouse.down();
    await page.evaluate(stop);
    await mouse.move(500, 300);
    await mouse.up();
    await mouse.click(500, 300, { button: "right" });
    await mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY > 0);
    assertPoint((await state()).eye, { x: 0, y: 0, z: 10 });
    assert.match((await state()).log, /start,.*end,.*contextmenu DIV false/);
    assert.equal(
      await page.evaluate(() => window.controls.domElement.style.touchAction === ""),
      await page.evaluate(() => window.controls.enabled),
    );
  }
});
