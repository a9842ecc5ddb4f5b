// One .tflite on LiteRT.js: a sentence in, its translation out.
import { Environment, loadAndCompile, loadLiteRt, Tensor } from "@litertjs/core";
import { readDescription } from "./description.js";

let runtime;

async function startRuntime() {
  await loadLiteRt("./").catch((error) => {
    runtime = undefined; // so that the next model tries again
    throw error;
  });
  return Environment.create({ webGpuDevice: null }); // the search's loops run on the CPU
}

export async function openModel(content) {
  const description = readDescription(content);
  const environment = await (runtime ??= startRuntime());
  const compiled = await loadAndCompile(content, { accelerator: "wasm", environment });
  const signature = compiled.signatures.translate;
  const [size] = signature.getInputDetails()[0].shape;

  async function run(sentence) {
    const padded = new Int32Array(size);
    padded.set(new TextEncoder().encode(sentence));
    const source = new Tensor(padded, [size], environment);
    let outputs = {};
    try {
      outputs = await signature.run({ source });
      const bytes = Uint8Array.from(outputs.target.toTypedArray()).filter(Boolean);
      return {
        target: new TextDecoder().decode(bytes),
        score: outputs.score.toTypedArray()[0],
        status: outputs.status.toTypedArray()[0],
      };
    } finally {
      // Tensors live in WebAssembly memory, out of the garbage collector's sight.
      for (const tensor of [source, ...Object.values(outputs)]) tensor.delete();
    }
  }

  return { description, run, close: () => compiled.delete() };
}
