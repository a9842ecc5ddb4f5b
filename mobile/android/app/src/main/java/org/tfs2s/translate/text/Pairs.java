package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;

/** Puts paired marks back around the words that they held. Here each is a slot of its own. */
final class Pairs {
  private static final int MOST_WORDS = 16;

  /** The parent is the opener of the pair that holds this one, or "". */
  record Pair(String opener, String closer, String parent) {}

  final List<Pair> all = new ArrayList<>(); // each before those that it holds
  private final Language target;

  Pairs(String text, Language target) {
    this.target = target;
    String marks = String.join("", Masked.marksOf(text));
    Masked.partners(marks)
        .forEach(
            (start, end) -> {
              if (start > end || end < 0) return;
              all.add(new Pair(Masked.slot(start), Masked.slot(end), holder(Masked.SLOTS, start)));
            });
  }

  /** The mark that tells this slot's role. */
  String role(String slot) {
    if (all.stream().anyMatch(pair -> pair.opener.equals(slot))) return Masked.OPEN;
    return all.stream().anyMatch(pair -> pair.closer.equals(slot)) ? Masked.CLOSE : Masked.SPAN;
  }

  String removed(String text) {
    return Patterns.replaceEach(Masked.MARK, text, s -> role(s).equals(Masked.SPAN) ? s : "");
  }

  String held(Pair pair, String text) {
    return removed(Text.slice(text, text.indexOf(pair.opener), text.indexOf(pair.closer))).trim();
  }

  /** Whether the model kept its words, and each pair around some, nested as in the source. */
  boolean areSound(String output, String unmarked) {
    double least = target.number("least_marked_length") * unmarked.length();
    if (removed(output).length() < least) return false;
    return all.stream()
        .allMatch(
            pair ->
                !held(pair, output).isEmpty()
                    && holder(output, output.indexOf(pair.opener)).equals(pair.parent)
                    && holder(output, output.indexOf(pair.closer)).equals(pair.opener));
  }

  /** Puts the pair around the first phrase that has exactly one possible place; or null. */
  String wrap(Pair pair, String output, List<String> phrases) {
    for (String phrase : phrases) {
      List<int[]> places = places(pair, target.fold(output), target.fold(phrase));
      if (places.size() != 1) continue;
      StringBuilder text = new StringBuilder(output).insert(places.get(0)[1], pair.closer);
      return text.insert(places.get(0)[0], pair.opener).toString();
    }
    return null;
  }

  /** A phrase that was translated alone, as it might stand in a sentence. */
  List<String> forms(String translation) {
    String bare = target.without("final_stop", translation);
    return List.of(bare, target.without("phrase_trim", bare));
  }

  /** Around a part of the phrase, or else with the phrase added: a link needs a label. */
  String guess(Pair pair, String output, String phrase) {
    List<MatchResult> words = target.all("word_or_character", phrase);
    List<String> runs = new ArrayList<>();
    for (int count = Math.min(words.size(), MOST_WORDS), a = 0; a < count; a++) {
      for (int b = a; b < count; b++)
        runs.add(phrase.substring(words.get(a).start(), words.get(b).end()));
    }
    runs.sort(Comparator.comparing(run -> -run.length()));
    String text = wrap(pair, output, runs), added = pair.opener + phrase + pair.closer;
    if (text != null) return text;
    if (!pair.parent.isEmpty()) return output.replace(pair.parent, pair.parent + added);
    return new Typography(target).append(output, List.of(added));
  }

  private List<int[]> places(Pair pair, String text, String phrase) {
    List<int[]> places = new ArrayList<>();
    for (int start = -1; !phrase.isEmpty() && (start = text.indexOf(phrase, start + 1)) >= 0; ) {
      int end = start + phrase.length();
      MatchResult ending = target.first("inflection", text.substring(end));
      if (ending != null) end += ending.end();
      if (isEdge(text, start) && isEdge(text, end) && holder(text, start).equals(pair.parent)) {
        places.add(new int[] {start, end});
      }
    }
    return places;
  }

  private boolean isEdge(String text, int place) {
    return !target.has("inside_word", Text.slice(text, place - 1, place + 1));
  }

  /** The opener of the innermost pair that is open at this place. */
  private String holder(String text, int place) {
    int nearest = -1;
    for (Pair pair : all) {
      int start = text.indexOf(pair.opener);
      if (start < place && place <= text.indexOf(pair.closer)) nearest = Math.max(nearest, start);
    }
    return nearest < 0 ? "" : text.substring(nearest, nearest + 1);
  }
}
