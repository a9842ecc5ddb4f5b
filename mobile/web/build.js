// node build.js DIR writes the app without models, which `tfs2s export --format web` completes.
import * as fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [out] = process.argv.slice(2);
if (!out) throw new Error("Name the folder to write.");

fs.cpSync(here("public"), out, { recursive: true });
for (const variant of ["litert_wasm_internal", "litert_wasm_compat_internal"]) {
  for (const name of [`${variant}.js`, `${variant}.wasm`]) {
    fs.copyFileSync(here(`node_modules/@litertjs/core/wasm/${name}`), join(out, name));
  }
}
// LiteRT.js calls importScripts, which module workers lack.
const formats = { "app.js": "esm", "worker.js": "iife", "service-worker.js": "iife" };
for (const [name, format] of Object.entries(formats)) {
  const entryPoints = [here(`src/${name}`)];
  buildSync({ entryPoints, outfile: join(out, name), bundle: true, minify: true, format });
}
const notice = "This app holds tfs2s, and Google's LiteRT.js and Comlink, all under this licence.";
fs.writeFileSync(join(out, "LICENSE.txt"), `${notice}\n\n${fs.readFileSync(here("../../LICENSE"))}`);
