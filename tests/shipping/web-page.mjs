// Usage: node web-page.mjs PAGE_FOLDER SCREENSHOT. CHROMIUM names a browser that is not on PATH.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

const [folder, screenshot] = process.argv.slice(2);
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const server = createServer((request, response) =>
  readFile(join(folder, basename(request.url))).then(
    (bytes) => response.setHeader("Content-Type", types[extname(request.url)]).end(bytes),
    () => response.writeHead(404).end(),
  ),
).listen(0, "127.0.0.1");
await once(server, "listening");

// The box around what is drawn on each canvas. It runs in the page.
function measure() {
  return [...document.querySelectorAll("canvas")].map((canvas) => {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    let [left, right, top, bottom] = [width, 0, height, 0];
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i + 1] > 70) {
        [left, right] = [Math.min(left, i % width), Math.max(right, (i % width) + 1)];
        [top, bottom] = [Math.min(top, Math.floor(i / width)), Math.floor(i / width) + 1];
      }
    }
    return { left, right, top, bottom, span: right - left, width, height };
  });
}

// The page asks for frames only while a camera moves.
function countFrames() {
  const request = window.requestAnimationFrame;
  window.framesWanted = window.framesDrawn = 0;
  window.requestAnimationFrame = (draw) => {
    window.framesWanted++;
    return request((time) => (draw(time), window.framesDrawn++));
  };
}

async function atRest(page) {
  await page.waitForTimeout(200);
  const resting = () => window.framesDrawn > 0 && window.framesDrawn === window.framesWanted;
  await page.waitForFunction(resting, null, { polling: 50 });
  return page.evaluate(measure);
}

function assertNear(value, wanted, tolerance, what) {
  assert(Math.abs(value - wanted) <= tolerance, `${what} is ${value}, not ${wanted}`);
}

async function fitAgain(page) {
  await page.click("button");
  const [sphere, tight] = await atRest(page);
  const gap = Math.min(tight.left, tight.top);
  assertNear(gap, 0.04 * tight.height, 2, "the tight fit's margin");
  assertNear(tight.left, tight.width - tight.right, 2, "its left gap");
  assertNear(tight.top, tight.height - tight.bottom, 2, "its top gap");
  assert(sphere.span > 50 && sphere.span < 0.9 * tight.span, "the sphere fit is the looser");
  return sphere;
}

async function useMouse(page) {
  const before = await fitAgain(page);
  await page.screenshot({ path: screenshot });
  await page.mouse.move(250, 250);
  await page.mouse.wheel(0, 300);
  const [smaller] = await atRest(page);
  assertNear(smaller.span / before.span, 0.9 ** 3, 0.04, "the size after three notches back");
  await page.mouse.down({ button: "right" });
  await page.mouse.move(290, 250, { steps: 4 });
  const [panned] = await atRest(page);
  await page.mouse.up({ button: "right" });
  assertNear((panned.left + panned.right - smaller.left - smaller.right) / 2, 40, 3, "the pan");
  await page.mouse.down();
  await page.mouse.move(410, 250, { steps: 4 });
  const [turned] = await atRest(page);
  await page.mouse.up();
  assert(turned.span > 1.3 * panned.span, "a drag turns the coil side on");
}

async function useFingers(page) {
  const before = await fitAgain(page);
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    browser.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map((x, id) => ({ x, y: 250, id })),
    });
  await touch("touchStart", 150, 350);
  await touch("touchMove", 200, 300);
  const [pinched] = await atRest(page);
  await touch("touchEnd");
  assertNear(pinched.span / before.span, 0.5, 0.03, "the size after a pinch");
  await touch("touchStart", 400);
  await touch("touchMove", 220);
  const [turned] = await atRest(page);
  await touch("touchEnd");
  assert(turned.span < 0.7 * pinched.span, `a finger turns the coil end on: ${turned.span}`);
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 500 }, hasTouch: true });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.addInitScript(countFrames);
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await atRest(page);
  await useMouse(page);
  await useFingers(page);
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
  server.close();
}
