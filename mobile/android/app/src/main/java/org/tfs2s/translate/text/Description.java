package org.tfs2s.translate.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
    String credit) {

  private static final int FORMAT_VERSION = 1;

  // Where the schema puts these fields in their tables.
  private static final int MODEL_BUFFERS = 12, MODEL_METADATA = 16;
  private static final int ENTRY_NAME = 4, ENTRY_BUFFER = 6, BUFFER_DATA = 4;

  public static Description read(ByteBuffer content) throws IOException {
    ByteBuffer file = content.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    try {
      int model = follow(file, 0);
      int entries = field(file, model, MODEL_METADATA);
      for (int i = 0; i < file.getInt(follow(file, entries)); i++) {
        int entry = element(file, entries, i);
        if (text(file, field(file, entry, ENTRY_NAME)).equals("tfs2s")) {
          int index = file.getInt(field(file, entry, ENTRY_BUFFER));
          int buffer = element(file, field(file, model, MODEL_BUFFERS), index);
          return of(new JSONObject(text(file, field(file, buffer, BUFFER_DATA))));
        }
      }
    } catch (IndexOutOfBoundsException | JSONException error) {
      throw new IOException("The model is damaged, or was not exported by tfs2s", error);
    }
    throw new IOException("The model was not exported by tfs2s");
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
        json.optString("credit"));
  }

  public boolean reverses(Description other) {
    return !sourceLanguage.equals(targetLanguage)
        && sourceLanguage.equals(other.targetLanguage)
        && targetLanguage.equals(other.sourceLanguage);
  }

  private static int follow(ByteBuffer file, int at) {
    return at + file.getInt(at);
  }

  /** Gives -1, which no read accepts, for a field that is absent. */
  private static int field(ByteBuffer file, int table, int slot) {
    int layout = table - file.getInt(table);
    int offset = slot < file.getChar(layout) ? file.getChar(layout + slot) : 0;
    return offset == 0 ? -1 : table + offset;
  }

  private static int element(ByteBuffer file, int vector, int index) {
    return follow(file, follow(file, vector) + 4 + 4 * index);
  }

  private static String text(ByteBuffer file, int vector) {
    int start = follow(file, vector), length = file.getInt(start);
    if (length < 0 || length > file.limit()) throw new IndexOutOfBoundsException();
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) bytes[i] = file.get(start + 4 + i);
    return new String(bytes, UTF_8);
  }
}
