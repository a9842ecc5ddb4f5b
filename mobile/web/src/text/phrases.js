// Finding the sentences that a glossary translates whole, and taking them out of the text.
import { parted } from "./glossary.js";
import { Masked, PHRASE } from "./masked.js";
import { common, end, first, matches } from "./rules.js";
import { sentenceCuts } from "./splitting.js";

const LONGEST = 2 * common.longest_entry; // with room for other spacing

/** The mark that stands for this text, if it is an entry. */
export function asPhrase(text, glossary, isClause = false) {
  const entry = text.length <= LONGEST && glossary.phrase(text);
  if (!entry || (isClause && !(entry.stop && first(common.whole_clause, entry.body)))) return null;
  // Where the author wrote no stop at all, the one that was typed keeps sentences apart.
  const hasStop = entry.stop || parted(entry.translation).stop;
  const { body, stop } = hasStop ? { body: text, stop: "" } : parted(text);
  return Masked.one(PHRASE + stop, body, entry.translation);
}

/** The earliest phrase wins, and then the longest. */
export function withoutPhrases(masked, rules, glossary) {
  const quoted = matches(common.quoted_stop, masked.text).map(end);
  const cuts = [...new Set([...sentenceCuts(masked.text, rules), ...quoted])].sort((a, b) => a - b);
  const [sentences, pieces] = [masked.cut(cuts), []];
  for (let index = 0, piece; index < sentences.length; pieces.push(piece)) {
    [piece, index] = fromSentence(sentences, index, glossary);
  }
  return Masked.joined(pieces);
}

/** This sentence and any that its phrase goes on into, and the place of the next. */
function fromSentence(sentences, index, glossary) {
  const { text } = sentences[index];
  for (const start of [0, ...matches(common.before_clause, text).map(end)]) {
    if (text.length - start > LONGEST) continue;
    let [before, run] = sentences[index].cut([start]);
    let found;
    for (let after = index + 1; run.text.length <= LONGEST; after++) {
      const parts = bodies(run);
      for (const [lead, body, tail] of parts) {
        const phrase = asPhrase(body.source, glossary, start > 0);
        if (!phrase) continue;
        found = [Masked.joined([before, lead, phrase, tail]), after];
        break;
      }
      const goesOn = ([, body]) => glossary.goesOnFrom(body.source);
      if (after === sentences.length || !parts.some(goesOn)) break;
      run = Masked.joined([run, sentences[after]]);
    }
    if (found) return found;
  }
  return [sentences[index], index + 1];
}

/** Each way to part the text from the quotes, tags and emoji around it. */
function bodies(run) {
  const found = common.phrase_bodies.map((rule) => first(rule, run.text)).filter(Boolean);
  return found.map(([, lead, body]) => run.cut([lead.length, lead.length + body.length]));
}
