// A card for each sentence. Text from the user or the model only ever becomes a text node.

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const flagEntry = (flag) =>
  [...document.querySelectorAll("#flags dt")].find((term) => term.textContent === flag);

function warnings({ flags, doubtful }) {
  const faults = flags.filter((flag) => !flagEntry(flag)?.hasAttribute("data-harmless"));
  const texts = faults.map((flag) => flagEntry(flag)?.nextElementSibling.textContent ?? flag);
  if (!texts.length && doubtful) texts.push("The model is unsure of this.");
  return texts.map((text) => element("span", { className: "warning" }, text));
}

function alternatives(sentence) {
  const items = (sentence.alternatives ?? [sentence]).map(({ text, score }) =>
    element("li", { dir: "auto" }, text, element("small", {}, `score ${score.toFixed(2)}`)),
  );
  return element("div", {}, element("h3", {}, "Best outputs"), element("ol", {}, ...items));
}

function wordMap({ source, target, weights }) {
  const rows = target.map((word, row) => {
    const strongest = weights[row].indexOf(Math.max(...weights[row]));
    const cells = weights[row].map((weight, column) => {
      const title = `${word} ← ${source[column]}: ${Math.round(100 * weight)}%`;
      const cell = element("td", { title, className: column === strongest ? "strongest" : "" });
      cell.style.setProperty("--weight", weight);
      return cell;
    });
    const origin = element("small", {}, "← ", element("bdi", {}, source[strongest] ?? ""));
    const heading = element("th", { scope: "row" }, element("bdi", {}, word), origin);
    return element("tr", {}, heading, ...cells);
  });
  const columns = source.map((word) => element("th", { scope: "col" }, word));
  const table = element("table", {}, element("tr", {}, element("th"), ...columns), ...rows);
  const legend = element(
    "figcaption",
    {},
    element("span", { className: "scale" }, "0%", element("i"), "100%"),
    "Each row shares a word's attention among the source's words, and a dot marks the largest share.",
  );
  const scroller = element("div", { tabIndex: 0 }, table);
  return element("figure", {}, element("h3", {}, "Which word came from which"), scroller, legend);
}

export function sentenceCard(sentence, index) {
  const notes = [`confidence ${sentence.confidence.toFixed(2)}`, ...sentence.flags].join(" · ");
  const parts = [element("bdi", {}, sentence.source), element("small", {}, notes)];
  const card = element("details", {}, element("summary", {}, ...parts, ...warnings(sentence)));
  // A long text has hundreds of maps, so each is drawn when its card is first opened.
  const fill = () => {
    const map = sentence.words ? [wordMap(sentence.words)] : [];
    card.append(element("div", {}, alternatives(sentence), ...map));
  };
  card.addEventListener("toggle", fill, { once: true });
  card.open = index === 0;
  return card;
}
