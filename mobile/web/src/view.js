// Draws the page. Users' text and models' descriptions only ever become text nodes.
import rules from "../../rules.json" with { type: "json" };

const EXAMPLES = {
  en: ["Where is the train station?", "I'd like a cup of tea.", "How much is this?"],
  zh: ["火车站在哪里？", "我想喝一杯茶。", "这个多少钱？"],
};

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

export function showModel(model, canSwap, useExample) {
  [$("from").textContent, $("to").textContent] = languages(model);
  $("source").lang = model.description.source_language;
  $("target").lang = model.description.target_language;
  $("swap").disabled = !canSwap;
  $("target-label").textContent = model.own ? model.name : languages(model)[1];
  $("source-label").textContent = languages(model)[0];
  const examples = model.own ? [] : (EXAMPLES[model.description.source_language] ?? []);
  $("examples").replaceChildren(
    ...examples.map((text) => element("button", { onclick: () => useExample(text) }, text)),
  );
}

export function showModels(models, current, { choose, remove }) {
  const row = (model) => {
    const title = element("strong", {}, languages(model).join(" → "));
    const about = [model.name, model.description.credit].filter(Boolean).join(" · ");
    const properties = { className: "model", onclick: () => choose(model) };
    const button = element("button", properties, title, element("small", {}, about));
    button.setAttribute("aria-current", model === current);
    const removal = { className: "quiet", onclick: () => remove(model) };
    return element("li", {}, button, ...(model.own ? [element("button", removal, "Remove")] : []));
  };
  $("model-list").replaceChildren(...models.map(row));
}

export function showTranslation(segments) {
  const [text, notes] = [new DocumentFragment(), new DocumentFragment()];
  for (const { source, text: target, confidence, flag } of segments) {
    const title = `Confidence ${confidence.toFixed(2)}`;
    text.append(flag ? element("mark", { title }, target) : target);
    if (flag) notes.append(element("li", {}, element("q", {}, source), rules.notes[flag]));
  }
  $("target").replaceChildren(text);
  $("notes").replaceChildren(notes);
}

export function showError(message) {
  $("error").textContent = message;
}
