// Downloads and translates off the main thread, so that typing never waits.
import { expose } from "comlink";
import { translateDocument } from "./document.js";
import { download, pause } from "./download.js";
import { openModel } from "./model.js";
import { largeFiles, runtimeFile, site } from "./site.js";

const REMEMBERED_SENTENCES = 2000;
const PROGRESS_INTERVAL_MS = 100;
const RETRY_MS = 2000;

const blobs = new Map();
const models = new Map();
let latestRequest = 0;

/** Starts each piece of work once, and again only if it failed. */
function once(started, key, start) {
  if (!started.has(key)) {
    started.set(key, start());
    started.get(key).catch(() => started.delete(key));
  }
  return started.get(key);
}

const store = () => largeFiles()?.catch(() => undefined);

const obtain = (file) =>
  once(blobs, file.url, async () => {
    const kept = await (await store())?.match(file.url);
    if (kept) return kept.blob();
    const { url, size } = file;
    const report = (received, isLost) => postMessage({ download: { url, size, received, isLost } });
    report(0, false);
    try {
      const blob = await download(file, report);
      await (await store())?.put(url, new Response(blob)).catch(console.warn); // there is no room
      return blob;
    } finally {
      report(size, false);
    }
  });

const open = (url) =>
  once(models, url, async () => {
    const builtIn = site.models.find((model) => model.url === url);
    const [runtime, file] = await Promise.all([
      runtimeFile().then(obtain),
      builtIn ? obtain(builtIn) : fetch(url),
    ]);
    const content = new Uint8Array(await file.arrayBuffer());
    self.Module ??= { locateFile: () => URL.createObjectURL(runtime) }; // where LiteRT.js looks
    for (;;) {
      try {
        return withMemory(await openModel(content));
      } catch (error) {
        if (error.name !== "NetworkError") throw error; // the runtime's script did not arrive
        await pause(RETRY_MS);
      }
    }
  });

/** Each keystroke translates the whole text, and only the edited sentence is new. */
function withMemory(model) {
  const replies = new Map();
  const remembering = (method) => async (sentence) => {
    const key = `${method} ${sentence}`;
    if (replies.size >= REMEMBERED_SENTENCES) replies.delete(replies.keys().next().value);
    const reply = replies.get(key) ?? (await model[method](sentence));
    replies.set(key, reply);
    return reply;
  };
  return { ...model, run: remembering("run"), beam: remembering("beam") };
}

expose({
  describe: async (url) => (await open(url)).description,

  run: async (url, sentence) => (await open(url)).run(sentence),

  /** Fetches the site's other files, one by one. Resolves to whether all are kept on the device. */
  async keepAll() {
    for (const file of [await runtimeFile(), ...site.models]) {
      await obtain(file);
      if (!(await (await store())?.match(file.url))) return false;
    }
    return true;
  },

  async close(url) {
    latestRequest++;
    const model = models.get(url);
    models.delete(url);
    (await model)?.close();
  },

  /** Resolves to the segments, or to null if a later request took over. Progress bears `tag`. */
  async translate(url, text, tag) {
    const request = ++latestRequest;
    const model = await open(url);
    if (request !== latestRequest) return null;
    const segments = [];
    let [reportedAt, from] = [performance.now(), 0];
    for await (const segment of translateDocument(model, text)) {
      segments.push(segment);
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) continue;
      postMessage({ progress: { tag, from, segments: segments.slice(from) } });
      await pause(0); // lets a later request in
      if (request !== latestRequest) return null;
      [reportedAt, from] = [performance.now(), segments.length];
    }
    return segments;
  },
});
