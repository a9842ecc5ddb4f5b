package org.tfs2s.translate;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import android.content.res.AssetManager;
import androidx.test.platform.app.InstrumentationRegistry;
import java.util.Scanner;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.Test;
import org.tfs2s.translate.text.Model;

/** Runs the shipped models on the device's own processor. */
public class ExpectedTranslationsTest {
  @Test
  public void englishToChinese() throws Exception {
    check("en-zh");
  }

  @Test
  public void chineseToEnglish() throws Exception {
    check("zh-en");
  }

  private static void check(String name) throws Exception {
    AssetManager own = InstrumentationRegistry.getInstrumentation().getContext().getAssets();
    AssetManager app = InstrumentationRegistry.getInstrumentation().getTargetContext().getAssets();
    try (Scanner file = new Scanner(own.open("expected-translations.json"), "UTF-8");
        LiteRtModel model = new LiteRtModel(app, name + ".tflite")) {
      JSONObject expected = new JSONObject(file.useDelimiter("\\A").next());
      JSONArray rows =
          expected.getJSONObject("models").getJSONObject(name).getJSONArray("translations");
      int equal = 0;
      for (int i = 0; i < rows.length(); i++) {
        JSONObject row = rows.getJSONObject(i);
        Model.Reply reply = model.run(row.getString("source"));
        assertEquals(row.getInt("status"), reply.status());
        if (reply.target().equals(row.getString("target"))) {
          assertEquals(row.getDouble("score"), reply.score(), expected.getDouble("score_tolerance"));
          equal++;
        }
      }
      assertTrue(equal >= expected.getDouble("least_share_equal") * rows.length());
    }
  }
}
