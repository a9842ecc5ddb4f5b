package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The patterns and notes of rules.json, which the web and iOS apps share. */
public final class Rules {
  final Pattern sentenceEnd, abbreviation, character, margin, span, gapBesideSlot, number, letter;
  final List<Pattern> clauseEnds, phraseEnds;
  final double doubtfulBelow;
  private final JSONObject notes;

  public Rules(String text) throws JSONException {
    JSONObject json = new JSONObject(text);
    sentenceEnd = Pattern.compile(json.getString("sentence_end"));
    abbreviation = Pattern.compile(json.getString("abbreviation"));
    character = Pattern.compile(json.getString("character"));
    margin = Pattern.compile(json.getString("margin"));
    span = Pattern.compile(json.getString("span"));
    gapBesideSlot = Pattern.compile(json.getString("gap_beside_slot"));
    number = Pattern.compile(json.getString("number"));
    letter = Pattern.compile(json.getString("letter"));
    clauseEnds = compile(json.getJSONArray("clause_ends"));
    phraseEnds = compile(json.getJSONArray("phrase_ends"));
    doubtfulBelow = json.getDouble("doubtful_below");
    notes = json.getJSONObject("notes");
  }

  public String note(String flag) {
    return notes.optString(flag);
  }

  private static List<Pattern> compile(JSONArray texts) throws JSONException {
    List<Pattern> patterns = new ArrayList<>();
    for (int i = 0; i < texts.length(); i++) patterns.add(Pattern.compile(texts.getString(i)));
    return patterns;
  }
}
