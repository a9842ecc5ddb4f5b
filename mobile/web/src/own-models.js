// The user's own models, kept in the browser's storage. Plain HTTP has none, and keeps nothing.

const store = () => globalThis.caches?.open("own models");
const key = (name) => `own/${encodeURIComponent(name)}`;

export async function keepModel({ name, description }, file) {
  const headers = { "x-model": encodeURIComponent(JSON.stringify({ name, description })) };
  await (await store())?.put(key(name), new Response(file, { headers }));
}

export async function forgetModel({ name }) {
  await (await store())?.delete(key(name));
}

export async function keptModels() {
  const responses = (await (await store())?.matchAll()) ?? [];
  const read = async (response) => ({
    ...JSON.parse(decodeURIComponent(response.headers.get("x-model"))),
    url: URL.createObjectURL(await response.blob()),
    own: true,
  });
  return Promise.all(responses.map(read));
}
