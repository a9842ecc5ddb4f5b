// Connects the page to the worker.
import { wrap } from "comlink";
import { keepDraft, keptDraft } from "./draft.js";
import { forgetModel, keepModel, keptModels, ownFile, unusedName } from "./own-models.js";
import * as view from "./view.js";

const { $ } = view;
const TYPING_PAUSE_MS = 100;
const SHOWN_IN_PARTS_ABOVE = 1000; // characters: a shorter text would only flicker

const worker = new Worker("worker.js");
worker.onerror = () => view.showError("The translator could not start. Reload the page.");
export const translator = wrap(worker);
export const models = [...SITE.models, ...(await keptModels().catch(() => []))];

const downloads = new Map();
const draft = keptDraft();
let current;
let finished; // the segments of the text on screen, once all are there
let replaced = draft.replaced; // the text that Swap or Clear took away: {name, text, by}
let typingTimer;
let latestRequest = 0;
let saving;

const named = (wanted) => models.find(({ name }) => name === wanted);
const saveDraft = () => keepDraft({ text: $("source").value, replaced });

function startRequest() {
  clearTimeout(typingTimer);
  finished = undefined;
  view.showBusy(true);
  return ++latestRequest;
}

async function translate() {
  const request = startRequest();
  const [model, text] = [current, $("source").value];
  saveDraft();
  document.body.classList.toggle("empty", !text.trim());
  view.showError("");
  try {
    const segments = await translator.translate(model.url, text, request);
    if (request !== latestRequest || !segments) return;
    finished = segments;
    view.showTranslation(segments, reverseOf(model) && swap);
    // Saving waits for the first model, so that the two do not share a slow connection.
    saving ??= keepForOffline();
  } catch (error) {
    if (request !== latestRequest) return;
    view.showTranslation([]);
    view.showError(`Cannot translate with ${model.name}. ${error.message}`, translate);
  }
  view.showBusy(false);
}

function translateAfterPause(event) {
  clearTimeout(typingTimer);
  // Half-typed pinyin or kana is not yet the user's text.
  if (event.isComposing && /^(zh|ja)\b/.test($("source").lang)) return;
  startRequest();
  typingTimer = setTimeout(translate, TYPING_PAUSE_MS);
}

function setSource(text) {
  $("source").value = text;
  view.showReplaced(replaced?.text);
  return translate();
}

function reverseOf({ own, description: { source_language: from, target_language: to } }) {
  const language = (tag) => tag.split("-")[0];
  const goingBack = models.filter(
    ({ description: { source_language: source, target_language: target } }) =>
      language(source) === language(to) && language(target) === language(from) && source !== from,
  );
  return goingBack.findLast((model) => own && model.own) ?? goingBack[0];
}

function choose(model, text = $("source").value) {
  current = model;
  history.replaceState(null, "", `#${encodeURIComponent(model.name)}`);
  view.showModel(model, Boolean(reverseOf(model)), setSource);
  view.showModels(models, model, { choose, remove });
  view.showTranslation([]);
  showDownloads();
  $("models").close();
  return setSource(text);
}

function replaceSource(model, by) {
  const text = $("source").value;
  if (text.trim() && text !== by) replaced = { name: current.name, text, by };
  return choose(model, by);
}

function restore() {
  const { name, text } = replaced;
  const wasEdited = $("source").value !== replaced.by;
  replaced = undefined;
  return (wasEdited ? replaceSource : choose)(named(name) ?? current, text);
}

function swap() {
  const text = $("source").value;
  if (text && replaced?.by === text && replaced.name !== current.name) return restore();
  // Text in the other language is what the user wants translated, so it stays. So does any text
  // whose translation is not finished.
  const stays = !finished || view.isForeign(finished);
  return replaceSource(reverseOf(current), stays ? text : $("target").textContent);
}

async function remove(model) {
  models.splice(models.indexOf(model), 1);
  await Promise.all([forgetModel(model), translator.close(model.url)]);
  URL.revokeObjectURL(model.url);
  await choose(model === current ? models[0] : current);
}

async function openOwnModel(file) {
  $("models").close();
  const model = { name: await unusedName(file.name, models), ...ownFile(file) };
  try {
    model.description = await translator.describe(model.url);
  } catch (error) {
    URL.revokeObjectURL(model.url);
    return view.showError(`Cannot open ${file.name}. ${error.message}`);
  }
  const kept = await keepModel(model, file).then(
    () => true,
    () => false,
  );
  models.push(model);
  await choose(model);
  if (!kept) view.showError(`${file.name} cannot be kept. It works until you close the app.`);
}

async function keepForOffline() {
  if (!navigator.serviceWorker) return view.showState("Online only");
  view.showState("Saving…");
  try {
    const [areKept] = await Promise.all([translator.keepAll(), startServiceWorker()]);
    view.showState(areKept ? "Works offline" : "Online only", areKept);
  } catch {
    view.showState("Online only");
    setTimeout(() => (saving = keepForOffline()), 30_000);
  }
}

async function startServiceWorker() {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  await new Promise((resolve, reject) => {
    navigator.serviceWorker.ready.then(resolve);
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state === "redundant") reject(new Error("The app's files did not all arrive."));
    });
  });
}

function showDownloads() {
  const isOthers = ({ url }) => url !== current.url && models.some((model) => model.url === url);
  const files = [...downloads.values()];
  view.showDownload(files.filter((file) => !isOthers(file)));
  view.showSaving(files.filter(isOthers));
}

worker.addEventListener("message", ({ data: { progress, download } }) => {
  const length = () => $("source").value.length;
  if (progress?.tag === latestRequest && length() > SHOWN_IN_PARTS_ABOVE) {
    view.showPart(progress, length());
  } else if (download) {
    downloads.set(download.url, download);
    showDownloads();
  }
});
$("source").addEventListener("input", translateAfterPause);
$("source").addEventListener("compositionend", translateAfterPause);
addEventListener("pagehide", saveDraft);
$("swap").addEventListener("click", swap);
$("restore").addEventListener("click", () => {
  restore();
  $("source").focus();
});
$("clear").addEventListener("click", () => {
  replaceSource(current, "");
  $("source").focus();
});
$("copy").addEventListener("click", view.copyTranslation);
$("show-models").addEventListener("click", () => $("models").showModal());
$("models").addEventListener("click", ({ target }) => {
  if (target === $("models")) target.close(); // the backdrop
});
$("open").addEventListener("click", () => $("own-model").click());
$("own-model").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) await openOwnModel(file);
});

const asked = models.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash);
choose(asked ?? models[0], $("source").value || (draft.text ?? ""));
