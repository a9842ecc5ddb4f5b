// Translates off the main thread, so that typing never waits.
import { expose } from "comlink";
import { translateDocument } from "./document.js";
import { openModel } from "./model.js";

const REMEMBERED_SENTENCES = 2000;
const PROGRESS_INTERVAL_MS = 150;

const models = new Map();
let latestRequest = 0;

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

function open(url) {
  if (!models.has(url)) {
    const opening = download(url).then(openModel);
    models.set(url, opening.then(withMemory));
    models.get(url).catch(() => models.delete(url)); // so that the next request tries again
  }
  return models.get(url);
}

/** Each keystroke translates the whole text, and only the edited sentence is new. */
function withMemory(model) {
  const replies = new Map();
  async function run(sentence) {
    if (replies.size >= REMEMBERED_SENTENCES) replies.delete(replies.keys().next().value);
    const reply = replies.get(sentence) ?? (await model.run(sentence));
    replies.set(sentence, reply);
    return reply;
  }
  return { ...model, run };
}

expose({
  describe: async (url) => (await open(url)).description,

  run: async (url, sentence) => (await open(url)).run(sentence),

  async close(url) {
    latestRequest++;
    const model = models.get(url);
    models.delete(url);
    (await model)?.close();
  },

  /** Resolves to the segments, or to null if a later request took over. */
  async translate(url, text) {
    const request = ++latestRequest;
    const segments = [];
    let reported = performance.now();
    const model = await open(url);
    if (request !== latestRequest) return null;
    for await (const segment of translateDocument(model, text)) {
      segments.push(segment);
      if (performance.now() - reported < PROGRESS_INTERVAL_MS) continue;
      postMessage({ progress: segments });
      await new Promise((resume) => setTimeout(resume)); // lets a later request in
      if (request !== latestRequest) return null;
      reported = performance.now();
    }
    return segments;
  },
});
