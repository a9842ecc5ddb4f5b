// The user's own models, kept in the browser's storage. Plain HTTP has none, and keeps nothing.

const store = () => globalThis.caches?.open("own models");
const key = (name) => `own/${encodeURIComponent(name)}`;

export async function keepModel({ name, description }, file) {
  const headers = { "x-model": encodeURIComponent(JSON.stringify({ name, description })) };
  await (await store()).put(key(name), new Response(file, { headers }));
}

export async function forgetModel({ name }) {
  await (await store())?.delete(key(name));
}

export async function keptModels() {
  const responses = (await (await store())?.matchAll()) ?? [];
  const read = async (response) => ({
    ...JSON.parse(decodeURIComponent(response.headers.get("x-model"))),
    ...ownFile(await response.blob()),
  });
  return Promise.all(responses.map(read));
}

export const ownFile = (blob) => ({ url: URL.createObjectURL(blob), size: blob.size, own: true });

/** Every trained folder calls its file model.tflite, so namesakes are the rule. */
export async function unusedName(name, models) {
  const kept = (await store()?.then((cache) => cache.keys(), console.warn)) ?? []; // by any tab
  const isTaken = (candidate) =>
    models.some((model) => model.name === candidate) ||
    kept.some(({ url }) => url.endsWith(key(candidate)));
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name} (${number})`;
  return candidate;
}
