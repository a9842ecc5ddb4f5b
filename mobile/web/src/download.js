// Fetches a large file over a connection that may drop, going on from where it stopped.

const STALL_MS = 20_000;
const PAUSES_MS = [500, 1000, 2000, 4000];

class Hopeless extends Error {}

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** `report` is told how many bytes are here, and whether the connection is lost. */
export async function download({ url, size, sha256 }, report) {
  const arrived = { chunks: [], bytes: 0 };
  for (let failures = 0; arrived.bytes < size; failures++) {
    const before = arrived.bytes;
    try {
      await fetchRest(url, size, arrived, () => report(arrived.bytes, false));
    } catch (error) {
      if (error instanceof Hopeless) throw error;
      if (arrived.bytes > before) failures = 0;
      report(arrived.bytes, true);
      await pause(PAUSES_MS[failures] ?? PAUSES_MS.at(-1));
    }
  }
  const blob = new Blob(arrived.chunks, { type: url.endsWith(".wasm") ? "application/wasm" : "" });
  if (crypto.subtle && (await digest(blob)) !== sha256) {
    throw new Hopeless("The download is damaged.");
  }
  return blob;
}

async function fetchRest(url, size, arrived, onProgress) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALL_MS);
  try {
    const headers = arrived.bytes ? { range: `bytes=${arrived.bytes}-` } : {};
    const response = await fetch(url, { headers, cache: "no-store", signal: stalled.signal });
    requireFile(response);
    if (response.status !== 206) Object.assign(arrived, { chunks: [], bytes: 0 });
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALL_MS);
      arrived.chunks.push(part.value);
      arrived.bytes += part.value.length;
      onProgress();
    }
    if (arrived.bytes < size) throw new Error("It stopped short.");
  } finally {
    clearTimeout(timer);
  }
}

function requireFile({ ok, status, headers }) {
  if (status >= 500 || status === 408 || status === 429) throw new Error("The server is busy.");
  // Some hosts answer for a missing file with their front page.
  if (!ok || headers.get("content-type")?.startsWith("text/html")) {
    throw new Hopeless("The site no longer has one of its files. Close the app and open it again.");
  }
}

async function digest(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
