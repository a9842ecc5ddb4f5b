package org.tfs2s.translate;

import android.app.Activity;
import android.os.Bundle;
import android.text.Editable;
import android.text.SpannableStringBuilder;
import android.text.Spanned;
import android.text.TextWatcher;
import android.text.style.UnderlineSpan;
import android.view.View;
import android.widget.AdapterView;
import android.widget.ArrayAdapter;
import android.widget.EditText;
import android.widget.Spinner;
import android.widget.TextView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.json.JSONException;
import org.tfs2s.translate.text.Rules;
import org.tfs2s.translate.text.Segment;

/** Translates as one types. Every call into LiteRT is made on the one worker thread. */
public final class MainActivity extends Activity
    implements TextWatcher, AdapterView.OnItemSelectedListener {
  private static final long TYPING_PAUSE_MS = 100;

  private final ScheduledExecutorService worker = Executors.newSingleThreadScheduledExecutor();
  private final List<LiteRtModel> models = new ArrayList<>();
  private Rules rules;
  private Spinner direction;
  private EditText source;
  private TextView target, notes, limits, credit;
  private Future<?> pending;
  private int latestRequest, shownRequest;
  private String beforeSwap = "", afterSwap = "";

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.main);
    direction = findViewById(R.id.direction);
    source = findViewById(R.id.source);
    target = findViewById(R.id.target);
    notes = findViewById(R.id.notes);
    limits = findViewById(R.id.limits);
    credit = findViewById(R.id.credit);

    List<String> titles = new ArrayList<>();
    try (Scanner file = new Scanner(getAssets().open("rules.json"), "UTF-8")) {
      rules = new Rules(file.useDelimiter("\\A").next());
      for (String name : getAssets().list("models")) models.add(new LiteRtModel(getAssets(), name));
    } catch (IOException | JSONException error) {
      notes.setText(getString(R.string.failure, error.getMessage()));
      return;
    }
    for (LiteRtModel model : models) titles.add(title(model));
    direction.setAdapter(
        new ArrayAdapter<>(this, android.R.layout.simple_spinner_dropdown_item, titles));
    direction.setOnItemSelectedListener(this);
    source.addTextChangedListener(this);
    findViewById(R.id.swap).setOnClickListener(button -> swap());
  }

  @Override
  protected void onDestroy() {
    if (pending != null) pending.cancel(true);
    worker.execute(() -> models.forEach(LiteRtModel::close));
    worker.shutdown();
    super.onDestroy();
  }

  private void translate() {
    if (worker.isShutdown()) return;
    if (pending != null) pending.cancel(true);
    LiteRtModel model = models.get(direction.getSelectedItemPosition());
    String text = source.getText().toString();
    int request = ++latestRequest;
    Runnable work =
        () -> {
          try {
            List<Segment> segments = model.translate(text, rules);
            runOnUiThread(() -> show(request, segments));
          } catch (CancellationException superseded) {
            // A later request is waiting.
          } catch (IOException | RuntimeException | LinkageError error) {
            runOnUiThread(() -> showFailure(error));
          }
        };
    pending = worker.schedule(work, TYPING_PAUSE_MS, TimeUnit.MILLISECONDS);
  }

  private void show(int request, List<Segment> segments) {
    if (request != latestRequest) return;
    shownRequest = request;
    SpannableStringBuilder text = new SpannableStringBuilder();
    List<String> warnings = new ArrayList<>();
    for (Segment segment : segments) {
      if (segment.flag() == null) {
        text.append(segment.text());
      } else {
        text.append(segment.text(), new UnderlineSpan(), Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
        warnings.add(getString(R.string.note, segment.source(), rules.note(segment.flag())));
      }
    }
    target.setText(text);
    notes.setText(String.join("\n\n", warnings));
  }

  private void showFailure(Throwable error) {
    target.setText("");
    notes.setText(getString(R.string.failure, error.getMessage()));
  }

  private void swap() {
    int reverse = reverseOf(direction.getSelectedItemPosition());
    if (reverse < 0) return;
    // Swapping back restores the user's text, and only a finished translation may replace it.
    String text = source.getText().toString();
    String finished = shownRequest == latestRequest ? target.getText().toString() : text;
    afterSwap = !text.isEmpty() && text.equals(afterSwap) ? beforeSwap : finished;
    beforeSwap = text;
    source.setText(afterSwap);
    direction.setSelection(reverse);
  }

  private int reverseOf(int position) {
    for (int i = 0; i < models.size(); i++) {
      if (models.get(i).description.reverses(models.get(position).description)) return i;
    }
    return -1;
  }

  private String title(LiteRtModel model) {
    String from = Locale.forLanguageTag(model.description.sourceLanguage()).getDisplayName();
    String to = Locale.forLanguageTag(model.description.targetLanguage()).getDisplayName();
    return from.isEmpty() || to.isEmpty() ? model.name : getString(R.string.direction, from, to);
  }

  @Override
  public void onItemSelected(AdapterView<?> parent, View view, int position, long id) {
    findViewById(R.id.swap).setEnabled(reverseOf(position) >= 0);
    limits.setText(rules.limitsOf(models.get(position).description));
    credit.setText(models.get(position).description.credit());
    translate();
  }

  @Override
  public void afterTextChanged(Editable text) {
    translate();
  }

  @Override
  public void onNothingSelected(AdapterView<?> parent) {}

  @Override
  public void beforeTextChanged(CharSequence text, int start, int count, int after) {}

  @Override
  public void onTextChanged(CharSequence text, int start, int before, int count) {}
}
