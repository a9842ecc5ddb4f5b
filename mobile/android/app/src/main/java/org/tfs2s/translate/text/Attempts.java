package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** Getting a sound output for one sentence that fits the model. */
record Attempts(Model model, Description description, Language source, Language target) {
  /** The model's replies, best first: one, or its whole beam. */
  List<Model.Reply> ask(String text, boolean isWide) {
    if (Thread.currentThread().isInterrupted()) throw new CancellationException();
    if (Text.byteLength(text) > description.maxSourceBytes()) {
      return List.of(new Model.Reply("", 0, Model.SOURCE_TOO_LONG, 0));
    }
    String sent = text.replace('\0', ' '); // a zero would end the source
    return isWide ? model.beam(sent) : List.of(model.run(sent));
  }

  /** The best candidate, with its spans in. */
  Candidate translate(Masked sentence) {
    if (sentence.spans().isEmpty()) return search(sentence.text(), 0);
    Pairs pairs = new Pairs(sentence.text(), target);
    String marked = sentence.withSlots();
    String request = target.rewrite("word_after_slot", pairs.removed(marked));
    Candidate best = search(request, sentence.spans().size());
    if (!pairs.all.isEmpty()) best = withPairs(best, pairs, marked);

    List<Masked.Span> spans = new ArrayList<>();
    for (String slot : Masked.marksOf(best.text())) {
      spans.add(sentence.spans().get(Masked.SLOTS.indexOf(slot)));
    }
    String roles = Patterns.replaceEach(Masked.MARK, best.text(), pairs::role);
    return best.withText(new Typography(target).fill(new Masked(roles, spans)));
  }

  private Candidate search(String request, int firstFreeSlot) {
    Judge judge = new Judge(source, target);
    Candidate best = judge.judge(request, ask(request, false).get(0), Map.of());
    if (best.faults().isEmpty()) return best;
    Map<String, Map<String, String>> retries = new LinkedHashMap<>(Map.of(request, Map.of()));
    for (var conversions : new AmountConverter(source, target).conversions(request, best.lost())) {
      Map<String, String> hidden = new LinkedHashMap<>();
      retries.putIfAbsent(hide(request, conversions, firstFreeSlot, hidden), hidden);
    }
    for (var retry : retries.entrySet()) {
      for (Model.Reply reply : ask(retry.getKey(), true)) {
        Candidate candidate = judge.judge(request, reply, retry.getValue());
        if (candidate.penalty() < best.penalty()) best = candidate;
      }
    }
    return best;
  }

  /** The request with slots in these places. What each is to be filled with goes in `hidden`. */
  private static String hide(
      String request,
      List<AmountConverter.Conversion> places,
      int slot,
      Map<String, String> hidden) {
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (int i = 0; i < places.size() && slot < Masked.SLOTS.length(); i++, slot++) {
      if (places.get(i).start() < done) continue;
      text.append(request, done, places.get(i).start()).append(Masked.slot(slot));
      hidden.put(Masked.slot(slot), places.get(i).target());
      done = places.get(i).end();
    }
    return text + request.substring(done);
  }

  private Candidate withPairs(Candidate candidate, Pairs pairs, String marked) {
    // The model's own placing of the marks is the second witness to what each pair holds.
    List<Candidate> witnesses = new ArrayList<>();
    for (Model.Reply reply : ask(marked, true)) {
      Candidate each = new Judge(source, target).judge(marked, reply, Map.of());
      boolean isSound = pairs.areSound(each.text(), candidate.text());
      if (each.faults().isEmpty() && isSound) witnesses.add(each);
    }
    Map<Pairs.Pair, List<String>> phrases = new HashMap<>();
    for (Pairs.Pair pair : pairs.all) {
      List<String> forms = translatedAlone(pairs.held(pair, marked), pairs);
      for (Candidate witness : witnesses) forms.add(pairs.held(pair, witness.text()));
      phrases.put(pair, forms);
    }
    for (Pairs.Pair pair : pairs.all) {
      String text = pairs.wrap(pair, candidate.text(), phrases.get(pair));
      if (text == null) {
        if (!witnesses.isEmpty()) return witnesses.get(0);
        String phrase = Patterns.replace(Masked.MARK, phrases.get(pair).get(0), "");
        text = pairs.guess(pair, candidate.text(), phrase);
        candidate = candidate.withFault("span_lost");
      }
      candidate = candidate.withText(text);
    }
    return candidate;
  }

  private List<String> translatedAlone(String phrase, Pairs pairs) {
    if (!Text.hasLetters(phrase)) return new ArrayList<>(pairs.forms(phrase));
    List<String> forms = new ArrayList<>();
    for (Model.Reply reply : ask(phrase, true)) {
      forms.addAll(pairs.forms(Candidate.of(reply, target).text()));
    }
    return forms;
  }
}
