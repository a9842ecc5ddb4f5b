import assert from "node:assert/strict";
import test from "node:test";
import conformance from "../../conformance.json" with { type: "json" };
import { translateDocument } from "../src/document.js";
import { Glossary } from "../src/text/glossary.js";

async function translate({ pair, source, model, glossary: entries, replies = {} }) {
  const [source_language, target_language] = pair.split("-");
  const languages = { source_language, target_language, target_uses_spaces: !pair.endsWith("zh") };
  const description = { ...conformance.model, ...languages, ...model };
  const sent = new Set();
  async function beam(text) {
    assert.ok(Buffer.byteLength(text) <= description.max_source_bytes);
    sent.add(text);
    return [Object.hasOwn(replies, text) ? replies[text] : (replies["*"] ?? text)]
      .flat()
      .map((reply) => ({
        score: -0.25,
        status: 0,
        ...(typeof reply === "string" ? { target: reply } : reply),
      }));
  }
  const run = async (text) => (await beam(text))[0];
  const [glossary, segments] = [entries && new Glossary(entries), []];
  for await (const each of translateDocument({ description, glossary, run, beam }, source)) {
    segments.push(each);
  }
  return { segments, sent, text: segments.map(({ text }) => text).join("") };
}

for (const row of Object.values(conformance.cases).flat()) {
  test(`${row.pair}: ${row.source}`, async () => {
    const { segments, sent, text } = await translate(row);
    assert.deepEqual(sent, new Set(row.sent));
    assert.equal(text, row.text);
    assert.deepEqual([...new Set(segments.flatMap(({ flags }) => flags))], row.flags ?? []);
    const isDoubtful = segments.some(({ flag }) => flag);
    assert.equal(isDoubtful, row.doubtful ?? isDoubtful);
    const confidence = Math.min(1, ...segments.map(({ confidence }) => confidence));
    assert.ok(Math.abs(confidence - (row.confidence ?? confidence)) < 0.001);
  });
}

test("a sentence is marked with its gravest flag, or else with a low confidence", async () => {
  const replies = { "Hmm.": { target: "嗯。", score: -4 }, "Pay.": { target: "付", status: 2 } };
  const { segments } = await translate({ pair: "en-zh", source: "Hmm.\nPay.", replies });
  assert.deepEqual(
    segments.map(({ flag }) => flag),
    ["doubtful", null, "capped"],
  );
});

test("a line that is too long for another task is left as written", async () => {
  const source = "long ".repeat(200).trim();
  const { segments } = await translate({ pair: "en-en", source, model: { task: "summary" } });
  assert.deepEqual(
    segments.map(({ text, flag }) => [text, flag]),
    [[source, "too_long"]],
  );
});

test("no letter, digit or span is lost or added, whatever the text", async () => {
  const atoms = [...'ab 1.,;!?。，好𠮷😀\n\t\u0301\ue000-"*', "Dr. ", "{x}", "https://a.b/c"];
  atoms.push("x".repeat(70), "<b>", "</b>", " constructor ");
  const content = (text) => [...text.replace(/[^\p{L}0-9😀\ue000<>*]/gu, "").toLowerCase()].sort();
  let seed = 1;
  const next = () => atoms[(seed = (seed * 48271) % 2147483647) % atoms.length];
  for (let length = 0; length < 300; length++) {
    const source = Array.from({ length }, next).join("");
    const { text } = await translate({ pair: "xx-yy", source });
    assert.deepEqual(content(text), content(source), source);
  }
});
