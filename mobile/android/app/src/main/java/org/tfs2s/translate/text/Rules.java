package org.tfs2s.translate.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The rules.json that every host shares. The classes here follow the modules of tfs2s/document. */
public final class Rules {
  private final Map<String, Object> all;

  public Rules(String text) throws JSONException {
    all = cast(plain(new JSONObject(text)));
  }

  public String note(String flag) {
    return table("notes").getOrDefault(flag, "").toString();
  }

  /** What a model is fit for, and what not. One that has no notes gets a general caution. */
  public String limitsOf(Description model) {
    return model.notes().isEmpty() ? (String) all.get("general_limits") : model.notes();
  }

  /** The flags that tell of a fault, the gravest first. */
  List<String> gravity() {
    return cast(all.get("gravity"));
  }

  Language language(String tag, boolean usesSpaces) {
    String code = tag.split("[-_]", -1)[0].toLowerCase(Locale.ROOT);
    Map<String, Object> values = new HashMap<>(table("common"));
    values.putAll(cast(table("languages").getOrDefault(code, Map.of())));
    values.putAll(cast(table("spacing").get(usesSpaces ? "spaced" : "unspaced")));
    return new Language(values);
  }

  private Map<String, Object> table(String name) {
    return cast(all.get(name));
  }

  @SuppressWarnings("unchecked") // the file is generated, and its shapes are tested
  static <T> T cast(Object value) {
    return (T) value;
  }

  /** As maps, lists, strings, doubles, booleans and nulls. */
  private static Object plain(Object json) {
    if (json instanceof JSONObject object) {
      Map<String, Object> map = new HashMap<>();
      for (Iterator<?> keys = object.keys(); keys.hasNext(); ) {
        String key = (String) keys.next();
        map.put(key, plain(object.opt(key)));
      }
      return map;
    }
    if (json instanceof JSONArray array) {
      List<Object> list = new ArrayList<>();
      for (int i = 0; i < array.length(); i++) list.add(plain(array.opt(i)));
      return list;
    }
    if (json instanceof Number number) return number.doubleValue();
    return JSONObject.NULL.equals(json) ? null : json;
  }
}
