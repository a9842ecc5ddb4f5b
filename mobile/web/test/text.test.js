import assert from "node:assert/strict";
import test from "node:test";
import cases from "../../splitting-cases.json" with { type: "json" };
import { translateDocument } from "../src/document.js";
import { halve, splitSentences } from "../src/splitting.js";

async function translate(source, { model = {}, replies = {} } = {}) {
  const description = { ...cases.model, ...model };
  const run = async (text) => {
    assert.ok(Buffer.byteLength(text) <= description.max_source_bytes);
    return { target: `[${text}]`, score: 0, status: 0, ...replies[text] };
  };
  const segments = [];
  for await (const segment of translateDocument({ description, run }, source))
    segments.push(segment);
  return {
    text: segments.map(({ text }) => text).join(""),
    flags: segments.map(({ flag }) => flag).filter(Boolean),
  };
}

test("sentences", () => {
  for (const pieces of cases.sentences) assert.deepEqual(splitSentences(pieces.join("")), pieces);
});

test("halves", () => {
  for (const { anywhere, parts } of cases.halves) {
    assert.deepEqual(halve(parts.join(""), anywhere), parts);
  }
});

for (const { name, source, text, flags = [], ...model } of cases.documents) {
  test(name, async () => assert.deepEqual(await translate(source, model), { text, flags }));
}

test("nothing but spaces is lost or added, whatever the text", async () => {
  const atoms = [
    ...'ab 1.,;!?。，好𠮷😀\n\t\u0301\ue000-"',
    "Dr. ",
    "{x}",
    "https://a.b/c",
    "x".repeat(70),
  ];
  const visible = (text) => text.replace(/[ \t[\]]/g, "");
  let seed = 1;
  const next = () => atoms[(seed = (seed * 48271) % 2147483647) % atoms.length];
  for (let length = 0; length < 300; length++) {
    const source = Array.from({ length }, next).join("");
    assert.equal(visible((await translate(source)).text), visible(source));
  }
});
