package org.tfs2s.translate.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Text as the model takes and gives it: one UTF-8 byte in each int32, then zeros. */
public final class Bytes {
  private Bytes() {}

  public static int[] pack(String text, int size) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > size) {
      throw new IllegalArgumentException(bytes.length + " bytes do not fit in " + size);
    }
    int[] packed = new int[size];
    for (int i = 0; i < bytes.length; i++) packed[i] = Byte.toUnsignedInt(bytes[i]);
    return packed;
  }

  public static String unpack(int[] packed) {
    byte[] bytes = new byte[packed.length];
    int length = 0;
    for (; length < packed.length && packed[length] != 0; length++) {
      bytes[length] = (byte) packed[length];
    }
    return new String(bytes, 0, length, UTF_8);
  }
}
