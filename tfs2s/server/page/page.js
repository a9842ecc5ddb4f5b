// Translates as one types, and keeps in step with the server as it goes, returns or changes.
import * as requests from "./requests.js";
import { sentenceCard } from "./sentences.js";

const PAUSE_MS = 150;
const STALE_MS = 500; // how long a translation may stay, dimmed, under text that has changed
const WATCH_MS = 2000;
const PATIENCE_MS = 5000;
const REFUSALS = { 1: "The text is longer than this model takes.", 3: "The text is not Unicode." };
const UNREACHABLE = "The server is not answering. This page will go on as soon as it does.";
const BUSY = "The server is busy. This page will try again in a moment.";
const TOO_LONG = "This text is too long for the page. The requests below take longer texts.";
const EXAMPLES = { zh: "你好。", ja: "こんにちは。" };

const byId = (id) => document.getElementById(id);
let model;
let pending = new AbortController();
let needsRetry = false;
let pauseTimer;
let staleTimer;

class Refusal extends Error {}

async function call(path, options) {
  const response = await fetch(path, options);
  if (response.ok) return response.json();
  if (response.status === 413) throw new Refusal(TOO_LONG);
  if (response.status === 503) throw new Error(BUSY, { cause: "busy" });
  // A proxy answers for a server that is down, and a new server may have another model.
  if (response.status > 500 || response.status === 404) throw new Error(UNREACHABLE);
  const { error = response.statusText } = await response.json().catch(() => ({}));
  throw new Refusal(`The server refused this: ${error}`);
}

const address = (verb) =>
  new URL(`v1/models/${encodeURIComponent(model.name)}:${verb}`, location.href).href;

function languageName(tag) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag);
  } catch {
    return tag;
  }
}

function show({ text = "", sentences = [], error = "" }, isBusy = false) {
  clearTimeout(staleTimer);
  byId("target").textContent = text;
  byId("target").ariaBusy = byId("sentences").ariaBusy = isBusy;
  byId("sentences").replaceChildren(...sentences.map(sentenceCard));
  if (byId("error").textContent !== error) byId("error").textContent = error;
}

function showFailure(error) {
  needsRetry = !(error instanceof Refusal);
  show({ error: needsRetry && error.cause !== "busy" ? UNREACHABLE : error.message });
}

function showRequests() {
  const text = byId("source").value || (EXAMPLES[model.source_language.split("-")[0]] ?? "Hello.");
  for (const [kind, write] of Object.entries(requests)) {
    byId(kind).textContent = write(address("predict"), text);
  }
}

function showModel() {
  document.title = `${model.name} · tfs2s`;
  byId("name").textContent = model.name;
  const about = [model.task, `version ${model.version}`, `beam ${model.beam}`];
  if (model.glossary_entries) about.push(`glossary of ${model.glossary_entries.toLocaleString()}`);
  byId("about").textContent = about.join(" · ");
  byId("notes").textContent = model.notes ?? "";
  byId("credit").textContent = model.credit;
  for (const [side, unknown] of Object.entries({ source: "Source", target: "Output" })) {
    const tag = model[`${side}_language`];
    byId(side).lang = tag;
    byId(`${side}-language`).textContent = tag ? languageName(tag) : unknown;
  }
}

async function translate() {
  pending.abort(); // or a slow answer could replace a later one
  if (!model) return;
  pending = new AbortController();
  const { signal } = pending;
  needsRetry = false;
  showRequests();
  try {
    const body = JSON.stringify({ instances: [byId("source").value] });
    const answer = await call(address("explain"), { method: "POST", body, signal });
    const [result] = answer.explanations;
    show({ ...result, error: REFUSALS[result.status] });
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

async function checkServer() {
  try {
    const latest = await call("health", { signal: AbortSignal.timeout(PATIENCE_MS) });
    const isNew = latest.loaded_at !== model?.loaded_at;
    if (isNew) {
      const isAnother = model && (latest.name !== model.name || latest.version !== model.version);
      if (isAnother) byId("news").textContent = `Now serving version ${latest.version}`;
      model = latest;
      showModel();
    }
    if (isNew || needsRetry) translate();
  } catch (error) {
    // A finished translation is still that of the text on screen.
    if (byId("target").ariaBusy === "false") byId("error").textContent = UNREACHABLE;
    else showFailure(error);
    needsRetry = true;
  }
}

byId("source").addEventListener("input", () => {
  pending.abort();
  byId("target").ariaBusy = byId("sentences").ariaBusy = true;
  clearTimeout(staleTimer);
  staleTimer = setTimeout(() => show({ error: byId("error").textContent }, true), STALE_MS);
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(translate, PAUSE_MS);
});

for (const button of document.querySelectorAll("[data-copies]")) {
  button.onclick = async () => {
    const request = byId(button.dataset.copies);
    try {
      await navigator.clipboard.writeText(request.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(request); // plain HTTP has no clipboard
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
}

async function watchServer() {
  if (!document.hidden || !model) await checkServer();
  setTimeout(watchServer, WATCH_MS);
}

watchServer();
