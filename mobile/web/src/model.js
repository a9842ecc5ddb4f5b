// One .tflite on LiteRT.js: a sentence in, its translation out.
import { Environment, loadAndCompile, loadLiteRt, Tensor } from "@litertjs/core";
import { readDescription, readGlossary } from "./description.js";
import { Glossary } from "./text/glossary.js";

const OUTPUTS = ["target", "score", "status", "omission"];
const IMPOSSIBLE = -1e30; // the score of a place in the beam that holds nothing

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
  const entries = readGlossary(content);
  const environment = await (runtime ??= startRuntime());
  const compiled = await loadAndCompile(content, { accelerator: "wasm", environment });

  /** The signature's replies, best first. */
  async function replies(name, sentence) {
    const signature = compiled.signatures[name];
    const [size] = signature.getInputDetails()[0].shape;
    const padded = new Int32Array(size);
    padded.set(new TextEncoder().encode(sentence));
    const source = new Tensor(padded, [size], environment);
    let outputs = {};
    try {
      outputs = await signature.run({ source });
      const [targets, scores, [status], omissions] = OUTPUTS.map((key) =>
        outputs[key]?.toTypedArray(),
      );
      const width = targets.length / scores.length;
      return Array.from(scores, (score, index) => {
        const bytes = Uint8Array.from(targets.subarray(index * width, (index + 1) * width));
        const target = new TextDecoder().decode(bytes.filter(Boolean));
        return { target, score, status, omission: omissions?.[index] ?? 0 }; // older files lack it
      }).filter(({ score }, index) => !index || score > IMPOSSIBLE / 2);
    } finally {
      // Tensors live in WebAssembly memory, out of the garbage collector's sight.
      for (const tensor of [source, ...Object.values(outputs)]) tensor.delete();
    }
  }

  return {
    description,
    glossary: entries && new Glossary(entries),
    run: async (sentence) => (await replies("translate", sentence))[0],
    beam: (sentence) => replies("n_best", sentence),
    close: () => compiled.delete(),
  };
}
