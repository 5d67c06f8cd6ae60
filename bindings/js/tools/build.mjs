// Compiles the library to WebAssembly, and writes src/generated/ from it. CLANG names the compiler.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readHeaders } from "./headers.mjs";
import { camelCase, writeExports, writeLayouts } from "./layouts.mjs";
import { pack } from "./packing.mjs";

const clang = process.env.CLANG ?? "clang";
const home = fileURLToPath(new URL("..", import.meta.url));
const root = join(home, "../..");
const objects = join(root, "build/js");
const generated = join(home, "src/generated");
const flags = [
  ...["--target=wasm32-wasi", "-std=c17", `-I${join(root, "include")}`],
  ...["-fno-math-errno", "-ffp-contract=off"],
  ...["-msimd128", "-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext"],
];

/** The loops over points are compiled for speed, and all the rest for size. */
const hotFiles = /(bridge|chunk|scan)\.c$/;

/** @param {string} folder @param {RegExp} pattern */
const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(folder, name));

function compile() {
  return [...filesIn(join(root, "src/camera"), /\.c$/), join(home, "bridge.c")].map((source, i) => {
    const object = join(objects, `${i}.o`);
    const level = hotFiles.test(source) ? "-O2" : "-Oz";
    execFileSync(clang, [...flags, level, "-c", source, "-o", object], { stdio: "inherit" });
    return object;
  });
}

/** @param {string[]} inputs @param {Set<string>} names */
function link(inputs, names) {
  const output = join(objects, "module.wasm");
  const options = [
    "--no-entry",
    "--strip-all",
    "--compress-relocations",
    "--allow-undefined",
    "--stack-first",
  ];
  const exports = ["__heap_base", ...names].map((name) => `--export=${name}`);
  const linker = `-Wl,${[...options, "-zstack-size=262144", ...exports].join(",")}`;
  execFileSync(clang, [flags[0], "-nostdlib", linker, ...inputs, "-o", output], {
    stdio: "inherit",
  });
  return readFileSync(output);
}

/** @param {string} name @param {string} text */
const write = (name, text) =>
  writeFileSync(join(generated, name), `// Written by tools/build.mjs.\n${text}`);

function build() {
  for (const folder of [objects, generated, join(home, "dist")])
    rmSync(folder, { recursive: true, force: true });
  for (const folder of [objects, generated]) mkdirSync(folder, { recursive: true });
  const headers = readHeaders(clang, [
    ...flags,
    "-include",
    "pivotry/pivotry.h",
    join(home, "bridge.c"),
  ]);
  const sources = filesIn(join(home, "src"), /\.ts$/).map((path) => readFileSync(path, "utf8"));
  const used = headers.structs.filter((struct) =>
    sources.some((source) => new RegExp(`layout\\.${camelCase(struct.name)}\\b`).test(source)),
  );
  write("layouts.ts", writeLayouts(headers, new Set(used.map((struct) => struct.name))));

  // A bundler cannot trim WebAssembly, so the rarer functions are in modules of their own. Each has
  // the functions that are called by the files that import it.
  const inputs = compile();
  for (const module of ["main", "extras", "shape"]) {
    const callers = sources.filter((source) => source.includes(`generated/${module}.js`));
    const names = new Set(callers.flatMap((source) => source.match(/(?<=\.c\.)pvy_\w+/g) ?? []));
    write(
      `${module}.ts`,
      `import { program } from "../wasm/program.js";\n${writeExports(headers, names)}` +
        `export const run = /* @__PURE__ */ program<Exports>(${pack(link(inputs, names))});\n`,
    );
  }
}

try {
  build();
} catch (error) {
  console.error(
    "pivotry is built with clang, lld and wasi-libc. On Debian: scripts/install-packages wasm",
  );
  throw error;
}
