// Text from the user or the model enters the page only as text nodes, never as markup.

const PAUSE_MS = 150;
const REFUSALS = { 1: "The text is longer than this model takes.", 3: "The text is not Unicode." };

const byId = (id) => document.getElementById(id);
let pending = new AbortController();
let timer;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

async function call(path, options) {
  const response = await fetch(path, options);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function languageName(tag) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag);
  } catch {
    return tag;
  }
}

function alternatives(sentence) {
  const items = (sentence.alternatives ?? [sentence]).map(({ text, score }) =>
    element("li", { dir: "auto" }, text, element("small", { title: "score" }, score.toFixed(2))),
  );
  return element("ol", {}, ...items);
}

function attentionMap({ source, target, weights }) {
  const label = (piece) => piece.replaceAll("▁", "") || "␣";
  const heading = (scope) => (piece) => element("th", { scope }, label(piece));
  const rows = target.map((piece, row) => {
    const cells = weights[row].map((weight, column) => {
      const title = `${label(piece)} ← ${label(source[column])}: ${weight.toFixed(2)}`;
      const cell = element("td", { title });
      cell.style.setProperty("--weight", weight.toFixed(3));
      return cell;
    });
    return element("tr", {}, heading("row")(piece), ...cells);
  });
  const head = element("tr", {}, element("th"), ...source.map(heading("col")));
  const table = element("table", {}, element("caption", {}, "Attention"), head, ...rows);
  return element("figure", { tabIndex: 0 }, table);
}

function sentenceCard(sentence, index) {
  const notes = [`confidence ${sentence.confidence.toFixed(2)}`, ...sentence.flags].join(" · ");
  const summary = element("summary", {}, sentence.source, element("small", {}, notes));
  const content = element("div", {}, alternatives(sentence));
  if (sentence.alignment) content.append(attentionMap(sentence.alignment));
  return element("details", { open: index === 0 }, summary, content);
}

function show({ text = "", sentences = [], error = "" }) {
  byId("target").textContent = text;
  byId("sentences").replaceChildren(...sentences.map(sentenceCard));
  byId("error").textContent = error;
}

async function translate(name) {
  pending.abort(); // or a slow answer could replace a later one
  pending = new AbortController();
  const { signal } = pending;
  try {
    const body = JSON.stringify({ instances: [byId("source").value] });
    const path = `v1/models/${encodeURIComponent(name)}:explain`;
    const [result] = (await call(path, { method: "POST", body, signal })).explanations;
    show({ ...result, error: REFUSALS[result.status] });
  } catch (error) {
    if (!signal.aborted) show({ error: error.message });
  }
}

const model = await call("health");
document.title = `${model.name} · tfs2s`;
byId("name").textContent = model.name;
byId("about").textContent = `${model.task} · version ${model.version} · beam ${model.beam}`;
byId("credit").textContent = model.credit;
for (const side of ["source", "target"]) {
  const tag = model[`${side}_language`];
  byId(side).lang = tag;
  if (tag) byId(`${side}-language`).textContent = languageName(tag);
}
byId("source").addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(translate, PAUSE_MS, model.name);
});
if (byId("source").value) translate(model.name);
