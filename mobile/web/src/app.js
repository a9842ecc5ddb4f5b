// Connects the page to the worker.
import { wrap } from "comlink";
import { forgetModel, keepModel, keptModels } from "./own-models.js";
import { $, showError, showModel, showModels, showTranslation } from "./view.js";

const TYPING_PAUSE_MS = 100;

const worker = new Worker("worker.js");
export const translator = wrap(worker);
export const models = [...BUILT_IN_MODELS, ...(await keptModels().catch(() => []))];

let current;
let typingTimer;
let latestRequest = 0;

async function translate() {
  const request = ++latestRequest;
  const text = $("source").value;
  document.body.classList.toggle("empty", !text.trim());
  $("result").ariaBusy = true;
  showError("");
  try {
    const segments = await translator.translate(current.url, text);
    if (request === latestRequest && segments) showTranslation(segments);
  } catch (error) {
    if (request !== latestRequest) return;
    showTranslation([]);
    showError(`Cannot translate with ${current.name}. ${error.message}`);
  }
  if (request === latestRequest) $("result").ariaBusy = false;
}

function setSource(text) {
  $("source").value = text;
  return translate();
}

function reverseOf({ description: { source_language: from, target_language: to } }) {
  const goesBack = ({ description }) =>
    description.source_language === to && description.target_language === from;
  return from !== to ? models.find(goesBack) : undefined;
}

function choose(model, text = $("source").value) {
  current = model;
  history.replaceState(null, "", `#${encodeURIComponent(model.name)}`);
  showModel(model, Boolean(reverseOf(model)), setSource);
  showModels(models, model, { choose, remove });
  showTranslation([]);
  $("models").close();
  return setSource(text);
}

async function remove(model) {
  models.splice(models.indexOf(model), 1);
  await Promise.all([forgetModel(model), translator.close(model.url)]);
  URL.revokeObjectURL(model.url);
  await choose(model === current ? models[0] : current);
}

async function openOwnModel(file) {
  $("models").close();
  const model = { name: file.name, url: URL.createObjectURL(file), own: true };
  try {
    model.description = await translator.describe(model.url);
  } catch (error) {
    URL.revokeObjectURL(model.url);
    return showError(`Cannot open ${file.name}. ${error.message}`);
  }
  const namesake = models.find(({ own, name }) => own && name === model.name);
  if (namesake) await remove(namesake);
  const kept = await keepModel(model, file).then(
    () => true,
    () => false,
  );
  models.push(model);
  await choose(model);
  if (!kept) showError(`There is no room to keep ${file.name}. It works until you close the app.`);
}

async function keepForOffline() {
  $("state").textContent = "Online only";
  const registration = await navigator.serviceWorker?.register("service-worker.js");
  if (!registration) return;
  $("state").textContent = "Saving…";
  registration.installing?.addEventListener("statechange", ({ target }) => {
    if (target.state === "redundant" && !registration.active)
      $("state").textContent = "Online only";
  });
  await navigator.serviceWorker.ready;
  $("state").textContent = "Works offline";
  $("state").classList.add("ready");
}

function translateAfterPause(event) {
  clearTimeout(typingTimer);
  // Half-typed pinyin or kana is not yet the user's text.
  if (event.isComposing && /^(zh|ja)\b/.test($("source").lang)) return;
  $("result").ariaBusy = true;
  latestRequest++;
  typingTimer = setTimeout(translate, TYPING_PAUSE_MS);
}

worker.onerror = () => showError("The translator could not start. Reload the page.");
worker.addEventListener("message", ({ data }) => {
  // A short text would only flicker.
  if (data.progress && $("source").value.length > 1000) showTranslation(data.progress);
});
$("source").addEventListener("input", translateAfterPause);
$("source").addEventListener("compositionend", translateAfterPause);
$("swap").onclick = () => {
  // Only a finished translation may take the place of the user's text.
  const finished = $("result").ariaBusy === "false" && $("target").textContent;
  choose(reverseOf(current), finished || $("source").value);
};
$("clear").onclick = () => {
  setSource("");
  $("source").focus();
};
$("copy").hidden = !navigator.clipboard;
$("copy").onclick = async () => {
  await navigator.clipboard.writeText($("target").textContent);
  $("copy-label").textContent = "Copied";
  setTimeout(() => ($("copy-label").textContent = "Copy"), 1500);
};
$("show-models").onclick = () => $("models").showModal();
$("models").onclick = ({ target }) => target === $("models") && target.close();
$("own-model").onchange = async ({ target }) => {
  if (target.files[0]) await openOwnModel(target.files[0]);
  target.value = "";
};

// Saving waits for the first model, so that the two do not share a slow connection.
choose(models.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash) ?? models[0])
  .then(keepForOffline)
  .catch(console.warn);
