// Draws the page. Users' text and models' descriptions only ever become text nodes.
import rules from "../../../tfs2s/languages/rules.json" with { type: "json" };

const EXAMPLES = {
  en: ["Where is the train station?", "I'd like a cup of tea.", "How much is this?"],
  zh: ["火车站在哪里？", "我想喝一杯茶。", "这个多少钱？"],
};
const MOST_NOTES = 20;

let sourceShown = 0; // characters, while a long text is shown in parts

export const $ = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function languageName(tag, unknown) {
  try {
    return new Intl.DisplayNames(["en"], { type: "language" }).of(tag);
  } catch {
    return tag || unknown;
  }
}

const languages = ({ description }) => [
  languageName(description.source_language, "Input"),
  languageName(description.target_language, "Output"),
];

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
const total = (items, measure) => items.reduce((sum, item) => sum + measure(item), 0);
const percent = (share) => `${Math.min(99, Math.floor(100 * share))}%`;

export function showModel(model, canSwap, useExample) {
  [$("from").textContent, $("to").textContent] = languages(model);
  $("source").lang = model.description.source_language;
  $("target").lang = model.description.target_language;
  $("swap").disabled = !canSwap;
  $("target-label").textContent = model.own ? model.name : languages(model)[1];
  $("source-label").textContent = languages(model)[0];
  $("fitness").textContent = model.description.notes || rules.general_limits;
  const examples = model.own ? [] : (EXAMPLES[$("source").lang.split("-")[0]] ?? []);
  $("examples").replaceChildren(
    ...examples.map((text) => element("button", { onclick: () => useExample(text) }, text)),
  );
}

export function showModels(models, current, { choose, remove }) {
  const row = (model) => {
    const title = element("strong", {}, languages(model).join(" → "));
    const { notes, credit, familiar_source_bytes: familiar } = model.description;
    const length = `It learnt from sentences of up to ${familiar} bytes.`;
    const entries = model.description.glossary_entries;
    const glossary = entries && `Terms and phrases in its glossary: ${entries.toLocaleString()}.`;
    const lines = (...texts) => texts.filter(Boolean).map((line) => element("small", {}, line));
    const label = lines(`${model.name} · ${megabytes(model.size)} MB`, glossary);
    // Folded away, since one model's credit can fill a phone's screen.
    const summary = element("summary", {}, "Limits and credit");
    const about = element("details", {}, summary, ...lines(notes, length, credit));
    const properties = { className: "model", onclick: () => choose(model) };
    const button = element("button", properties, title, ...label);
    button.setAttribute("aria-current", model === current);
    const removal = { className: "quiet", onclick: () => remove(model), ariaLabel: `Remove ${model.name}` };
    const buttons = [button, ...(model.own ? [element("button", removal, "Remove")] : [])];
    return element("li", {}, ...buttons, about);
  };
  $("model-list").replaceChildren(...models.map(row));
}

/** Whether most of the text is in another language than the model's source. */
export function isForeign(segments) {
  const length = ({ source }) => source.trim().length;
  const foreign = segments.filter(({ flag }) => flag === "foreign");
  return 2 * total(foreign, length) > total(segments, length);
}

function marked(segments) {
  const text = new DocumentFragment();
  for (const { text: target, flag } of segments) {
    text.append(flag ? element("mark", { title: rules.notes[flag] }, target) : target);
  }
  text.normalize();
  return text;
}

export function showTranslation(segments, swap) {
  const flagged = segments.filter(({ flag }) => flag);
  const notes = flagged
    .slice(0, MOST_NOTES)
    .map(({ source, flag }) => element("li", {}, element("q", {}, source), rules.notes[flag]));
  if (flagged.length > MOST_NOTES) {
    notes.push(element("li", {}, `${flagged.length - MOST_NOTES} more are underlined.`));
  }
  if (swap && isForeign(segments)) {
    const offer = element("button", { onclick: swap }, `Translate from ${$("to").textContent}`);
    notes.unshift(element("li", { className: "offer" }, offer));
  }
  $("target").replaceChildren(marked(segments));
  $("notes").replaceChildren(...notes);
}

/** Adds a block for each part of a long text, so that the earlier ones are not laid out again. */
export function showPart({ from, segments }, sourceLength) {
  if (!from) {
    showTranslation([]);
    sourceShown = 0;
  }
  sourceShown += total(segments, ({ source }) => source.length);
  $("target").append(element("span", { className: "part" }, marked(segments)));
  $("copy-label").textContent = `Translating… ${percent(sourceShown / sourceLength)}`;
}

/** Only a whole translation can be copied. */
export function showBusy(isBusy) {
  $("result").ariaBusy = isBusy;
  $("copy").disabled = isBusy || !$("target").hasChildNodes();
  $("copy-label").textContent = "Copy";
}

export async function copyTranslation() {
  try {
    await navigator.clipboard.writeText($("target").textContent);
    $("copy-label").textContent = "Copied";
  } catch {
    getSelection().selectAllChildren($("target")); // plain HTTP has no clipboard
    $("copy-label").textContent = "Selected";
  }
  setTimeout(() => $("copy").disabled || showBusy(false), 1500);
}

export function showReplaced(text) {
  $("restore").hidden = !text;
  $("replaced").textContent = text?.slice(0, 100) ?? "";
}

/** The files that the chosen model is waiting for. */
export function showDownload(files) {
  const [received, size] = [total(files, (f) => f.received), total(files, (f) => f.size)];
  $("download").hidden = received >= size;
  $("download-bar").value = size && received / size;
  $("download-text").textContent = files.some(({ isLost }) => isLost)
    ? "The connection is lost. The download will go on when it returns."
    : `Downloading the translator: ${megabytes(received)} of ${megabytes(size)} MB`;
}

/** The files that are fetched for later. */
export function showSaving(files) {
  const file = files.find(({ received, size }) => received < size);
  if (file) showState(file.isLost ? "Waiting…" : `Saving… ${percent(file.received / file.size)}`);
}

export function showState(text, isReady = false) {
  $("state").textContent = text;
  $("state").classList.toggle("ready", isReady);
}

export function showError(message, retry) {
  const button = retry ? [element("button", { onclick: retry }, "Try again")] : [];
  $("error").replaceChildren(...(message ? [message, ...button] : []));
  if (message) $("error").scrollIntoView({ block: "nearest" });
}
