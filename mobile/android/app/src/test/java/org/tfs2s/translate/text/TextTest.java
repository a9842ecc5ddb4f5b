package org.tfs2s.translate.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.Test;

/** Needs only a JVM, with the system property `mobile` naming that folder. */
public class TextTest {
  private final Rules rules = new Rules(new String(read("rules.json"), UTF_8));
  private final JSONObject cases = new JSONObject(new String(read("splitting-cases.json"), UTF_8));

  public TextTest() throws Exception {}

  @Test
  public void splitsSentences() throws Exception {
    for (JSONArray row : items(cases.getJSONArray("sentences"), JSONArray.class)) {
      List<String> pieces = items(row, String.class);
      assertEquals(pieces, new Splitter(rules).sentences(String.join("", pieces)));
    }
  }

  @Test
  public void halvesSentences() throws Exception {
    for (JSONObject row : items(cases.getJSONArray("halves"), JSONObject.class)) {
      List<String> parts = items(row.getJSONArray("parts"), String.class);
      String text = String.join("", parts);
      assertEquals(parts, new Splitter(rules).halve(text, row.getBoolean("anywhere")));
    }
  }

  @Test
  public void translatesDocuments() throws Exception {
    for (JSONObject row : items(cases.getJSONArray("documents"), JSONObject.class)) {
      StringBuilder text = new StringBuilder();
      List<String> flags = new ArrayList<>();
      for (Segment segment : translator(row).translate(row.getString("source"))) {
        text.append(segment.text());
        if (segment.flag() != null) flags.add(segment.flag());
      }
      String name = row.getString("name");
      assertEquals(name, row.getString("text"), text.toString());
      assertEquals(name, items(row.optJSONArray("flags"), String.class), flags);
    }
  }

  @Test
  public void stopsWhenInterrupted() throws Exception {
    DocumentTranslator translator = translator(new JSONObject());
    Thread.currentThread().interrupt();
    assertThrows(CancellationException.class, () -> translator.translate("Hello."));
    assertTrue(Thread.interrupted());
  }

  @Test
  public void packsUnsignedBytes() {
    assertArrayEquals(new int[] {0x61, 0xe5, 0xa5, 0xbd, 0}, Bytes.pack("a好", 5));
    assertEquals("a好", Bytes.unpack(Bytes.pack("a好", 5)));
    assertEquals("😀", Bytes.unpack(Bytes.pack("😀", 4)));
    assertThrows(IllegalArgumentException.class, () -> Bytes.pack("a好", 3));
  }

  @Test
  public void readsTheShippedDescriptions() throws Exception {
    byte[] file = read("../saved_models/zh-en/model.tflite");
    Description back = Description.read(ByteBuffer.wrap(read("../saved_models/en-zh/model.tflite")));
    Description forth = Description.read(ByteBuffer.wrap(file));
    assertEquals("zh", forth.sourceLanguage());
    assertTrue(forth.reverses(back) && forth.targetUsesSpaces() && !back.targetUsesSpaces());
    assertThrows(IOException.class, () -> Description.read(ByteBuffer.wrap(file, 0, 100)));
    assertThrows(IOException.class, () -> Description.read(ByteBuffer.wrap(read("rules.json"))));
  }

  private DocumentTranslator translator(JSONObject row) throws Exception {
    JSONObject json = new JSONObject(cases.getJSONObject("model").toString());
    JSONObject changes = objectOrEmpty(row, "model");
    for (String key : items(changes.names(), String.class)) json.put(key, changes.get(key));
    Description description = Description.of(json);
    Model model =
        sentence -> {
          String sent = Bytes.unpack(Bytes.pack(sentence, description.maxSourceBytes()));
          JSONObject reply = objectOrEmpty(objectOrEmpty(row, "replies"), sent);
          String target = reply.optString("target", "[" + sent + "]");
          float score = (float) reply.optDouble("score", 0);
          return new Model.Reply(target, score, reply.optInt("status"));
        };
    return new DocumentTranslator(model, description, rules);
  }

  private static JSONObject objectOrEmpty(JSONObject parent, String key) {
    return parent.has(key) ? parent.optJSONObject(key) : new JSONObject();
  }

  private static <T> List<T> items(JSONArray array, Class<T> type) {
    List<T> items = new ArrayList<>();
    for (int i = 0; array != null && i < array.length(); i++) items.add(type.cast(array.opt(i)));
    return items;
  }

  private static byte[] read(String path) throws IOException {
    return Files.readAllBytes(new File(System.getProperty("mobile"), path).toPath());
  }
}
