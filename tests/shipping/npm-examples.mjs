// Usage: node npm-examples.mjs CHECKOUT PROJECT. Runs the manual's examples in a project that has
// installed the package: under tsc, and then in Node, in a worker or on a page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { launch, nextFrames } from "../js/browser.mjs";

const root = resolve(process.argv[2]);
process.chdir(process.argv[3]);
const tool = (name, ...options) =>
  execFileSync(join(root, "node_modules/.bin", name), options, {
    stdio: ["ignore", "inherit", "inherit"],
  });
const blocksIn = (page) => [
  ...readFileSync(join(root, page), "utf8").matchAll(/^```(js|tsx?)\n([^]*?)^```/gm),
];

// The README's lines take the place of the last ones of the first example for three.js.
const [first] = blocksIn("docs/three.md")[0][2].split("\nfitCamera(");
const [headline] = blocksIn("README.md")[0][2].match(/^fitCamera[^]*/m);
const examples = [
  ...["docs/javascript.md", "docs/three.md"]
    .flatMap(blocksIn)
    .map(([, kind, text]) => ({ kind, text })),
  {
    kind: "ts",
    text: `${first}${headline}renderer.setAnimationLoop(() => renderer.render(scene, camera));\n`,
  },
].map((example, i) => ({
  ...example,
  file: `example${i}.${example.kind}`,
  needsPage: example.text.includes("document."),
}));
for (const { file, text } of examples) writeFileSync(file, text);
assert.equal(examples.filter((example) => example.needsPage).length, 3);

const files = examples.map(({ file }) => file);
const compilerOptions = {
  strict: true,
  module: "nodenext",
  target: "es2022",
  jsx: "react-jsx",
  types: [],
  outDir: "node",
  skipLibCheck: true,
};
writeFileSync("tsconfig.json", JSON.stringify({ compilerOptions, files }));
tool("tsc");
// The package's own declarations are checked too, by a program that needs no others.
tool(
  "tsc",
  "--strict",
  "--noEmit",
  "--module",
  "nodenext",
  "--types",
  "node",
  "--lib",
  "es2022,dom",
  files[0],
);
for (const { file } of examples.filter((example) => !example.needsPage))
  execFileSync("node", [`node/${file.replace(".ts", ".js")}`]);

const controls = buildSync({
  stdin: { contents: 'export { PivotryControls } from "pivotry/three"', resolveDir: process.cwd() },
  bundle: true,
  minify: true,
  format: "esm",
  external: ["three"],
  write: false,
});
const size = gzipSync(controls.outputFiles[0].contents).length;
assert(size <= 60 * 1024, `the controls bundle to ${size} bytes`);

const server = createServer((request, response) =>
  readFile(join("dist", request.url === "/" ? "index.html" : request.url)).then(
    (bytes) =>
      response
        .setHeader("Content-Type", request.url === "/" ? "text/html" : "text/javascript")
        .end(bytes),
    () => response.writeHead(404).end(),
  ),
).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await launch();

async function visit(use) {
  const page = await browser.newPage({ viewport: { width: 300, height: 200 } });
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await use(page);
  await page.close();
}

// A blank picture is the same before and after a drag.
async function assertTurns(page) {
  await page.waitForSelector("canvas");
  const shoot = async () => (await nextFrames(page), (await page.screenshot()).toString("base64"));
  for (let tries = 0; tries < 20; tries++) {
    await page.waitForTimeout(200);
    const [before, still] = [await shoot(), await shoot()];
    await page.mouse.move(150, 100);
    await page.mouse.down();
    await page.mouse.move(180, 100);
    await page.mouse.up();
    if (before === still && before !== (await shoot())) return;
  }
  assert.fail("a drag changes nothing");
}

const pageFor = (script) =>
  `<!doctype html><body style="margin: 0"><script type="module" src="${script}"></script>`;

function buildWithVite(script) {
  writeFileSync("index.html", pageFor(`./${script}`));
  tool("vite", "build", "--logLevel", "error");
}

try {
  const [plain, react, readme] = examples.filter((example) => example.needsPage);
  for (const { file } of [plain, react]) {
    buildWithVite(file);
    await visit(assertTurns);
  }
  tool("esbuild", readme.file, "--bundle", "--outfile=dist/main.js", "--log-level=warning");
  writeFileSync("dist/index.html", pageFor("main.js"));
  await visit(assertTurns);

  writeFileSync("worker.js", `${examples[0].text}\npostMessage(camera);`);
  writeFileSync(
    "main.js",
    'new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => (window.width = data.width);',
  );
  buildWithVite("main.js");
  await visit((page) => page.waitForFunction(() => window.width === 1280));
} finally {
  await browser.close();
  server.close();
}
