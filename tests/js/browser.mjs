// Chromium, driven as a person would. CHROMIUM names a browser that is not on the PATH.
import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export const launch = (...args) =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...args],
  });

export const nextFrames = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/** Returns a function that sends one step of a touch, with the fingers that are then down. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  return async (type, ...fingers) => {
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map(({ x, y }, id) => ({ x, y, id })),
    });
    await nextFrames(page);
  };
}
