// node build.js [--out DIR] [MODEL ...], where a MODEL is a trained folder or a .tflite file.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import { readDescription } from "./src/description.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const given = (path) => resolve(process.env.INIT_CWD ?? ".", path); // npm changes folder
const { values, positionals } = parseArgs({
  options: { out: { type: "string" } },
  allowPositionals: true,
});
const out = values.out ? given(values.out) : here("dist");
const shipped = ["en-zh", "zh-en"].map((name) => here(`../../saved_models/${name}`));

function readModel(path) {
  try {
    const file = fs.statSync(path).isDirectory() ? join(path, "model.tflite") : path;
    const content = new Uint8Array(fs.readFileSync(file));
    return { name: basename(path, ".tflite"), description: readDescription(content), content };
  } catch (error) {
    console.error(`Cannot use ${path}: ${error.message}`);
    process.exit(1);
  }
}

function bundle(name, format, constants = {}) {
  const define = Object.entries(constants).map(([key, value]) => [key, JSON.stringify(value)]);
  buildSync({
    entryPoints: [here(`src/${name}`)],
    outfile: join(out, name),
    bundle: true,
    minify: true,
    format,
    define: Object.fromEntries(define),
  });
}

const models = (positionals.length ? positionals.map(given) : shipped).map(readModel);
if (!values.out) fs.rmSync(out, { recursive: true, force: true });
fs.cpSync(here("public"), out, { recursive: true });
const files = fs.readdirSync(here("public"));

const listed = models.map(({ name, description, content }, index) => {
  const url = `model-${index}.tflite`;
  fs.writeFileSync(join(out, url), content);
  files.push(url);
  return { name, description, url };
});
for (const variant of ["litert_wasm_internal", "litert_wasm_compat_internal"]) {
  for (const name of [`${variant}.js`, `${variant}.wasm`]) {
    fs.copyFileSync(here(`node_modules/@litertjs/core/wasm/${name}`), join(out, name));
    files.push(name);
  }
}
bundle("app.js", "esm", { BUILT_IN_MODELS: listed });
bundle("worker.js", "iife"); // LiteRT.js calls importScripts, which module workers lack
files.push("app.js", "worker.js");

const hash = createHash("sha256");
for (const name of files) hash.update(fs.readFileSync(join(out, name)));
bundle("service-worker.js", "iife", { FILES: files, VERSION: hash.digest("hex").slice(0, 16) });
console.log(`Built ${out} with ${listed.map(({ name }) => name).join(", ")}`);
