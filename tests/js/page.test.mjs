// The page that shows the package off, from a file and with no network.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { fingersOn, launch, nextFrames } from "./browser.mjs";
import { assertNear } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

async function open(t, options = {}, prepare = () => {}) {
  const page = await browser.newPage({
    viewport: { width: 900, height: 500 },
    reducedMotion: "reduce",
    ...options,
  });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.route(/^http/, (route) => (faults.push(route.request().url()), route.abort()));
  t.after(() => (assert.deepEqual(faults, []), page.close()));
  await page.addInitScript(prepare);
  await page.goto(pathToFileURL(resolve(process.env.PAGE ?? "build/web/index.html")).href);
  return page;
}

// The box around all that is drawn, and the middle of what is orange. It runs in the page.
async function measure(base64) {
  const picture = await createImageBitmap(
    new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]),
  );
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const found = {
    left: width,
    right: width,
    top: height,
    bottom: height,
    tip: { x: 0, y: 0, area: 0 },
  };
  for (let y = 3; y < height - 3; y++) {
    for (let x = 3; x < width - 3; x++) {
      const [red, green, blue] = data.subarray(4 * (y * width + x));
      if (Math.abs(red - 0x23) + Math.abs(green - 0x26) + Math.abs(blue - 0x2e) < 20) continue;
      const gaps = { left: x, right: width - 1 - x, top: y, bottom: height - 1 - y };
      for (const side in gaps) found[side] = Math.min(found[side], gaps[side]);
      if (red > 2 * blue + 40)
        found.tip = { x: found.tip.x + x, y: found.tip.y + y, area: found.tip.area + 1 };
    }
  }
  const { x, y, area } = found.tip;
  return {
    ...found,
    width,
    height,
    tip: { x: Math.round(x / area), y: Math.round(y / area), area },
  };
}

async function look(page) {
  await nextFrames(page);
  const shot = await page.screenshot({
    clip: await page.locator("canvas").boundingBox(),
    scale: "css",
  });
  return page.evaluate(measure, shot.toString("base64"));
}

async function assertFramed(page) {
  const { left, right, top, bottom, width, height } = await look(page);
  assertNear(
    Math.min(left, top),
    0.04 * Math.min(width, height),
    3,
    `the margin of ${JSON.stringify({ left, right, top, bottom, width, height })}`,
  );
  assertNear(left, right, 4, "the left gap");
  assertNear(top, bottom, 4, "the top gap");
}

async function panTip(page) {
  const { tip } = await look(page);
  await page.mouse.move(tip.x, tip.y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(tip.x - 150, tip.y, { steps: 2 });
  await page.mouse.up({ button: "right" });
  return tip.x - (await look(page)).tip.x;
}

test("the far tip stays under the pointer, which it does not with OrbitControls", async (t) => {
  const page = await open(t);
  await assertFramed(page);
  assertNear(await panTip(page), 150, 6); // Its outline changes with its place.
  const { area } = (await look(page)).tip;
  for (let notch = 0; notch < 5; notch++) await page.mouse.wheel(0, -500);
  assert((await look(page)).tip.area > 30 * area, "a zoom comes up to the tip, and not through it");
  await page.keyboard.press("f");
  await page.check("[value=orbit]");
  await assertFramed(page);
  assert.match(await page.textContent("pre"), /new OrbitControls/);
  assert((await panTip(page)) < 120);
  await page.check("[value=pivotry]");
  assertNear(await panTip(page), 150, 6);
});

test("the fits differ, and the code that is copied is theirs", async (t) => {
  const page = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const pictures = new Set();
  for (const kind of ["tight", "sphere", "turntable", "cover"]) {
    await page.check(`[value=${kind}]`);
    pictures.add(JSON.stringify(await look(page)));
  }
  assert.equal(pictures.size, 4);
  await page.click("[name=copy]");
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    /fitCamera\(camera, model, \{ kind: "cover" \}\);/,
  );
});

test("files are framed, and one that fails says why", async (t) => {
  const page = await open(t);
  const choose = (name, buffer = readFileSync(`tests/files/${name}`)) =>
    page.setInputFiles("[type=file]", { name, mimeType: "", buffer });
  const says = (text) =>
    page
      .locator("#message", { hasText: new RegExp(text) })
      .waitFor({ state: "attached", timeout: 20000 })
      .catch(async () =>
        assert.fail(`it says "${await page.textContent("#message")}", not ${text}`),
      );
  for (const name of ["text.ply", "binary.stl", "meshopt.glb"]) {
    const before = JSON.stringify(await look(page));
    await choose(name);
    await page.waitForFunction(() => document.querySelector("[type=file]").files.length === 0);
    assert.equal(await page.textContent("#message"), "");
    await assertFramed(page);
    assert.notEqual(JSON.stringify(await look(page)), before);
  }
  const remote = readFileSync("tests/files/skinned.gltf", "utf8").replace(
    /data:application[^"]*/,
    "http://127.0.0.1/a.bin",
  );
  const draco = Buffer.from(
    readFileSync("tests/files/draco.glb", "latin1").replace('Required"', 'Used"    '),
    "latin1",
  );
  const failures = [
    ["draco.glb", draco, "no DRACO decoder"],
    ["<b>.obj", "#", "<b>.obj: it holds nothing"],
    ["a.txt", "a", "reads GLB"],
    ["a.gltf", remote, "other files"],
    ["a.glb", "glTF", "Cannot show a.glb"],
  ];
  for (const [name, text, cause] of failures) {
    await choose(name, Buffer.from(text));
    await says(cause);
  }
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(["v 0 0 0\nv 3 0 0\nv 3 2 0\nv 0 2 0\nf 1 2 3 4\n"], "square.OBJ"),
    );
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await says("^$");
  await assertFramed(page);
});

test("a resize is drawn before it is painted, and a short window cuts nothing off", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const gl = canvas.getContext("webgl2");
    window.corners = [];
    new ResizeObserver(() => {
      const pixel = new Uint8Array(4);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      window.corners.push(pixel[2]);
    }).observe(canvas);
  });
  for (const [width, height] of [
    [700, 220],
    [500, 800],
  ]) {
    await page.setViewportSize({ width, height });
    await assertFramed(page);
    assert(
      await page.evaluate(
        () => document.querySelector("canvas").getBoundingClientRect().bottom <= innerHeight,
      ),
    );
  }
  assert.deepEqual((await page.evaluate(() => window.corners)).slice(-2), [0x2e, 0x2e]);
});

test("on a phone a pinch zooms in, the panel scrolls, and a finger can hit every button", async (t) => {
  const page = await open(t, {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  const [touch, { tip }] = [await fingersOn(page), await look(page)];
  await touch("touchStart", { x: tip.x - 12, y: tip.y }, { x: tip.x + 12, y: tip.y });
  await touch("touchMove", { x: tip.x - 24, y: tip.y }, { x: tip.x + 24, y: tip.y });
  await touch("touchEnd");
  assertNear((await look(page)).tip.area / tip.area, 4, 1.2);
  await touch("touchStart", { x: 180, y: 620 });
  for (const y of [560, 480, 400]) await touch("touchMove", { x: 180, y });
  await touch("touchEnd");
  await page.waitForFunction(() => document.querySelector("form").scrollTop > 100);
  for (const button of await page.locator("label, button").all()) {
    const { width, height } = await button.boundingBox();
    assert(Math.min(width, height) >= 44);
  }
});

test("with no WebGL, or once it is lost, the page says so", async (t) => {
  const without = await open(t, {}, () => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await without.textContent("#message"), /needs WebGL 2/);
  const page = await open(t);
  await page.evaluate(() =>
    (window.switch = document
      .querySelector("canvas")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context")).loseContext(),
  );
  await page.getByText("taken WebGL away").waitFor();
  await page.evaluate(() => window.switch.restoreContext());
  await page.locator("#message").waitFor({ state: "hidden" });
  await assertFramed(page);
});
