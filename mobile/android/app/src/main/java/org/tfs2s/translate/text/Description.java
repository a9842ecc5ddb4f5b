package org.tfs2s.translate.text;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.json.JSONException;
import org.json.JSONObject;

/** The description that `tfs2s export` puts in a .tflite's metadata table. */
public record Description(
    String sourceLanguage,
    String targetLanguage,
    boolean translates,
    boolean targetUsesSpaces,
    int maxSourceBytes,
    int familiarSourceBytes,
    String credit,
    String notes,
    boolean hasGlossary) {

  private static final int FORMAT_VERSION = 2;

  public static Description read(ByteBuffer content) throws IOException {
    String json = new Metadata(content).entry("tfs2s");
    if (json == null) throw new IOException("The model was not exported by tfs2s");
    try {
      return of(new JSONObject(json));
    } catch (JSONException error) {
      throw new IOException("The model's description is damaged", error);
    }
  }

  static Description of(JSONObject json) throws IOException, JSONException {
    if (json.getInt("format_version") > FORMAT_VERSION) {
      throw new IOException("The model was exported by a newer tfs2s than this app knows");
    }
    return new Description(
        json.getString("source_language"),
        json.getString("target_language"),
        json.getString("task").equals("translation"),
        json.getBoolean("target_uses_spaces"),
        json.getInt("max_source_bytes"),
        json.getInt("familiar_source_bytes"),
        json.optString("credit"),
        json.optString("notes"),
        json.optInt("glossary_entries") > 0);
  }

  public boolean reverses(Description other) {
    return !sourceLanguage.equals(targetLanguage)
        && sourceLanguage.equals(other.targetLanguage)
        && targetLanguage.equals(other.sourceLanguage);
  }
}
