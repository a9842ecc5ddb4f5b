// Keeps one whole build on the device. A new build takes over once the old one's tabs are closed.
import { supportsFeature } from "@litertjs/core";

const PREFIX = `build ${registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keepBuild() {
  // Each browser uses one of the runtime's two variants, of 9 MB each.
  const unused = (await supportsFeature("relaxedSimd")) ? "wasm_compat_internal" : "wasm_internal";
  const urls = ["./", ...FILES.filter((name) => !name.includes(unused))];
  const cache = await caches.open(CACHE);
  await cache.addAll(urls.map((url) => new Request(url, { cache: "no-cache" })));
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== CACHE);
  await Promise.all(older.map((key) => caches.delete(key)));
  await clients.claim();
}

async function answer(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepBuild()));
addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
