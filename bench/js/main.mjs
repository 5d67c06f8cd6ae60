// pivotry's controls beside OrbitControls and camera-controls, in Chromium. It prints Markdown tables.
import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const folder = fileURLToPath(new URL(".", import.meta.url));
const rivals = {
  pivotry: 'export { PivotryControls } from "pivotry/three"',
  OrbitControls: 'export { OrbitControls } from "three/addons/controls/OrbitControls.js"',
  "camera-controls": 'export { default } from "camera-controls"',
};

/** @param {string} contents @param {import("esbuild").BuildOptions} options */
const bundle = (contents, options) =>
  buildSync({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    minify: true,
    ...options,
    write: false,
  }).outputFiles[0].text;

/** In KiB, without three.js itself. @param {string} contents */
const sizeOf = (contents) =>
  gzipSync(
    bundle(contents, {
      format: "esm",
      alias: { "three/addons": "../../node_modules/three/examples/jsm" },
      absWorkingDir: folder,
      external: ["three"],
    }),
    { level: 9 },
  ).length / 1024;

/** @param {(string | number)[][]} rows */
function printTable([headings, ...rows]) {
  const lines = [headings, ...rows].map((row) => `| ${row.join(" | ")} |`);
  console.log(["", lines[0], "|---".repeat(headings.length) + "|", ...lines.slice(1)].join("\n"));
}

/** Calls a function of scenes.mjs in the page. @param {Page} page @param {string} name @param {unknown[]} values */
const call = (page, name, ...values) =>
  page.evaluate(({ name, values }) => Reflect.get(window, "scenes")[name](...values), {
    name,
    values,
  });

/** How far the tip ends from the pointer, in pixels. @param {Page} page @param {string} rival @param {"pan" | "zoom"} gesture */
async function measureSlip(page, rival, gesture) {
  const start = await call(page, "setUpSlip", rival);
  const end = { x: start.x - (gesture === "pan" ? 150 : 0), y: start.y };
  await page.mouse.move(start.x, start.y);
  if (gesture === "pan") {
    await page.mouse.down({ button: "right" });
    await page.mouse.move(end.x, end.y, { steps: 10 });
    await page.mouse.up({ button: "right" });
  }
  for (let notch = 0; gesture === "zoom" && notch < 5; notch++) await page.mouse.wheel(0, -100);
  const { x, y } = await call(page, "findGrabbed");
  return `${Math.hypot(x - end.x, y - end.y).toFixed(1)} px`;
}

/** @param {Page} page */
async function compareControls(page) {
  const rows = [
    ["", "slip in a pan of 150 px", "in 5 notches", "picture filled", "bundle, gzipped"],
  ];
  for (const [rival, source] of Object.entries(rivals)) {
    const slips = [await measureSlip(page, rival, "pan"), await measureSlip(page, rival, "zoom")];
    rows.push([
      rival,
      ...slips,
      `${(100 * (await call(page, "measureFill", rival))).toFixed(0)}%`,
      `${sizeOf(source).toFixed(1)} KiB`,
    ]);
  }
  printTable(rows);
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
});
try {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  await page.addScriptTag({
    content: bundle('export * from "./scenes.mjs"', { globalName: "scenes" }),
  });
  await compareControls(page);
  printTable(await call(page, "timeFits"));
  printTable(await call(page, "timePicks"));
} finally {
  await browser.close();
}
