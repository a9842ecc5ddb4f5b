package org.tfs2s.translate.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The metadata table of a .tflite. */
final class Metadata {
  // Where the schema puts these fields in their tables.
  private static final int MODEL_BUFFERS = 12, MODEL_METADATA = 16;
  private static final int ENTRY_NAME = 4, ENTRY_BUFFER = 6, BUFFER_DATA = 4;

  private final ByteBuffer file;

  Metadata(ByteBuffer content) {
    file = content.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The entry's text, or null if there is none. */
  String entry(String name) throws IOException {
    try {
      int model = follow(0), entries = field(model, MODEL_METADATA);
      for (int i = 0; i < file.getInt(follow(entries)); i++) {
        int entry = element(entries, i);
        if (text(field(entry, ENTRY_NAME)).equals(name)) {
          int index = file.getInt(field(entry, ENTRY_BUFFER));
          return text(field(element(field(model, MODEL_BUFFERS), index), BUFFER_DATA));
        }
      }
      return null;
    } catch (IndexOutOfBoundsException error) {
      throw new IOException("The model is damaged, or was not exported by tfs2s", error);
    }
  }

  private int follow(int at) {
    return at + file.getInt(at);
  }

  /** Gives -1, which no read accepts, for a field that is absent. */
  private int field(int table, int slot) {
    int layout = table - file.getInt(table);
    int offset = slot < file.getChar(layout) ? file.getChar(layout + slot) : 0;
    return offset == 0 ? -1 : table + offset;
  }

  private int element(int vector, int index) {
    return follow(follow(vector) + 4 + 4 * index);
  }

  private String text(int vector) {
    int start = follow(vector), length = file.getInt(start);
    if (length < 0 || length > file.limit()) throw new IndexOutOfBoundsException();
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) bytes[i] = file.get(start + 4 + i);
    return new String(bytes, UTF_8);
  }
}
