// For both workers: what `tfs2s export` put in this site, and where its large files are kept.
import { supportsFeature } from "@litertjs/core";

importScripts("site.js");

export const site = self.SITE;
export const home = new URL("./", location).href;

// A large file's name holds its digest, so a new build shares those that have not changed.
export const largeFiles = () => globalThis.caches?.open(`files ${home}`);

/** Each browser uses one of the runtime's two variants. */
export async function runtimeFile() {
  const variant = (await supportsFeature("relaxedSimd")) ? "" : "_compat";
  return site.runtimes.find(({ url }) => url.startsWith(`litert_wasm${variant}_internal`));
}
