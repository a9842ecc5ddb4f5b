package org.tfs2s.translate.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeNotNull;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.Test;

/** Needs only a JVM, with the system property `mobile` naming that folder. */
public class TextTest {
  private static final String RULES = "../tfs2s/languages/rules.json";

  private final Rules rules = new Rules(new String(read(RULES), UTF_8));
  private final JSONObject conformance =
      new JSONObject(new String(read("conformance.json"), UTF_8));

  public TextTest() throws Exception {}

  @Test
  public void conforms() throws Exception {
    JSONObject groups = conformance.getJSONObject("cases");
    for (String group : items(groups.names(), String.class)) {
      for (JSONObject row : items(groups.getJSONArray(group), JSONObject.class)) check(row);
    }
  }

  private void check(JSONObject row) throws Exception {
    String source = row.getString("source");
    StringBuilder text = new StringBuilder();
    Set<String> flags = new LinkedHashSet<>(), sent = new HashSet<>();
    double confidence = 1;
    boolean isDoubtful = false;
    for (Segment segment : translator(row, sent).translate(source)) {
      text.append(segment.text());
      isDoubtful |= segment.flag() != null;
      flags.addAll(segment.flags());
      confidence = Math.min(confidence, segment.confidence());
    }
    assertEquals(source, new HashSet<>(items(row.getJSONArray("sent"), String.class)), sent);
    assertEquals(source, row.getString("text"), text.toString());
    assertEquals(source, items(row.optJSONArray("flags"), String.class), new ArrayList<>(flags));
    assertEquals(source, row.optBoolean("doubtful", isDoubtful), isDoubtful);
    assertEquals(source, row.optDouble("confidence", confidence), confidence, 0.001);
  }

  @Test
  public void bearsLongLines() throws Exception {
    DocumentTranslator translator =
        translator(new JSONObject().put("pair", "en-xx"), new HashSet<>());
    for (String unit : List.of("a", "word ", "<b>", "http://a/", "1-", "😀", "<a b ", "](", "*a")) {
      String line = "See " + unit.repeat(3000);
      StringBuilder text = new StringBuilder();
      for (Segment segment : translator.translate(line)) text.append(segment.text());
      assertEquals(unit, line.replace(" ", ""), text.toString().replace(" ", ""));
    }
  }

  @Test
  public void stopsWhenInterrupted() throws Exception {
    DocumentTranslator translator =
        translator(new JSONObject().put("pair", "en-zh"), new HashSet<>());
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
    Description back =
        Description.read(ByteBuffer.wrap(read("../saved_models/en-zh/model.tflite")));
    Description forth = Description.read(ByteBuffer.wrap(file));
    assertEquals("zh", forth.sourceLanguage());
    assertTrue(forth.reverses(back) && forth.targetUsesSpaces() && !back.targetUsesSpaces());
    assertThrows(IOException.class, () -> Description.read(ByteBuffer.wrap(file, 0, 100)));
    assertThrows(IOException.class, () -> Description.read(ByteBuffer.wrap(read(RULES))));
  }

  @Test
  public void saysWhatAModelIsNotFitFor() throws Exception {
    JSONObject json = new JSONObject(conformance.getJSONObject("model").toString());
    json.put("source_language", "en").put("target_language", "de").put("target_uses_spaces", true);
    assertTrue(rules.limitsOf(Description.of(json)).contains("Have a person check"));
    assertEquals("Not for law.", rules.limitsOf(Description.of(json.put("notes", "Not for law."))));
  }

  /** The system property `phrasebook` names an export of zh-en-tiny that has this entry. */
  @Test
  public void readsTheGlossaryOfAnExport() throws Exception {
    byte[] plain = read("../saved_models/en-zh/model.tflite");
    assertTrue(Glossary.read(ByteBuffer.wrap(plain), rules).isEmpty());
    String path = System.getProperty("phrasebook");
    assumeNotNull(path);
    ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(new File(path).toPath()));
    Description description = Description.read(file);
    assertEquals("Help!", Glossary.read(file, rules).phrase("救命").translation());
    assertThrows(
        IllegalArgumentException.class, () -> new DocumentTranslator(null, description, rules));
  }

  private DocumentTranslator translator(JSONObject row, Set<String> sent) throws Exception {
    String[] pair = row.getString("pair").split("-");
    JSONObject json = new JSONObject(conformance.getJSONObject("model").toString());
    json.put("source_language", pair[0]).put("target_language", pair[1]);
    json.put("target_uses_spaces", !pair[1].equals("zh"));
    JSONObject changes = objectOrEmpty(row, "model");
    for (String key : items(changes.names(), String.class)) json.put(key, changes.get(key));
    Description description = Description.of(json);
    Model model = new Scripted(objectOrEmpty(row, "replies"), description.maxSourceBytes(), sent);
    JSONArray entries = row.has("glossary") ? row.getJSONArray("glossary") : new JSONArray();
    return new DocumentTranslator(model, description, rules, new Glossary(entries, rules));
  }

  private record Scripted(JSONObject replies, int size, Set<String> sent) implements Model {
    @Override
    public Reply run(String sentence) {
      return beam(sentence).get(0);
    }

    @Override
    public List<Reply> beam(String sentence) {
      sent.add(Bytes.unpack(Bytes.pack(sentence, size)));
      Object script = replies.opt(replies.has(sentence) ? sentence : "*");
      if (script == null) script = sentence;
      List<Reply> beam = new ArrayList<>();
      for (Object each :
          script instanceof JSONArray all ? items(all, Object.class) : List.of(script)) {
        JSONObject reply = each instanceof JSONObject object ? object : new JSONObject();
        beam.add(
            new Reply(
                reply.optString("target", each.toString()),
                (float) reply.optDouble("score", -0.25),
                reply.optInt("status"),
                (float) reply.optDouble("omission", 0)));
      }
      return beam;
    }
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
