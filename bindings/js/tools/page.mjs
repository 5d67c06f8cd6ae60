// Usage: node page.mjs FOLDER. Writes the page as one file, which needs no server and no network.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const page = fileURLToPath(new URL("../page", import.meta.url));
const { outputFiles } = buildSync({
  entryPoints: [join(page, "main.ts")],
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
});
const script = '<script type="module">';
mkdirSync(process.argv[2], { recursive: true });
writeFileSync(
  join(process.argv[2], "index.html"),
  readFileSync(join(page, "index.html"), "utf8").replace(
    script,
    () => script + outputFiles[0].text,
  ),
);
