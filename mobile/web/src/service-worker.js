// Keeps one whole build on the device. A new build takes over once the old one's tabs are closed.
import { home, largeFiles, runtimeFile, site } from "./site.js";

const PREFIX = `build ${home} `;
const CACHE = PREFIX + site.version;
const address = (path) => new URL(path, home).href;
const small = ["./", ...site.files].map(address);

async function keepBuild() {
  const cache = await caches.open(CACHE);
  await cache.addAll(small.map((url) => new Request(url, { cache: "no-cache" })));
  // On a first visit the page fetches the large files, showing its progress. A later build must
  // have them before it takes over, or the app would stop working offline.
  if (!registration.active) return;
  const files = await largeFiles();
  for (const { url, sha256 } of [await runtimeFile(), ...site.models]) {
    const integrity = `sha256-${btoa(sha256.replace(/../g, toCharacter))}`;
    if (!(await files.match(url))) await files.add(new Request(url, { integrity }));
  }
}

const toCharacter = (hex) => String.fromCharCode(parseInt(hex, 16));

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== CACHE);
  await Promise.all(older.map((key) => caches.delete(key)));
  const files = await largeFiles();
  const wanted = [...site.runtimes, ...site.models].map(({ url }) => address(url));
  for (const request of await files.keys()) {
    if (!wanted.includes(request.url)) await files.delete(request);
  }
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(keepBuild()));
addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (!small.includes(url)) return;
  const kept = caches.match(url, { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
