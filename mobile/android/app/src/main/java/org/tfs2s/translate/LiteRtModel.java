package org.tfs2s.translate;

import android.content.res.AssetFileDescriptor;
import android.content.res.AssetManager;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tensorflow.lite.Interpreter;
import org.tfs2s.translate.text.Bytes;
import org.tfs2s.translate.text.Description;
import org.tfs2s.translate.text.DocumentTranslator;
import org.tfs2s.translate.text.Glossary;
import org.tfs2s.translate.text.Model;
import org.tfs2s.translate.text.Rules;
import org.tfs2s.translate.text.Segment;

/** One .tflite among the assets, on LiteRT. It is not thread-safe. */
final class LiteRtModel implements Model, AutoCloseable {
  private static final float IMPOSSIBLE = -1e30f; // the score of an empty place in the beam

  final String name;
  final Description description;
  private final ByteBuffer content;
  private Interpreter interpreter; // started when first needed
  private DocumentTranslator translator; // likewise, since a glossary may be large

  LiteRtModel(AssetManager assets, String fileName) throws IOException {
    try (AssetFileDescriptor asset = assets.openFd("models/" + fileName);
        FileChannel apk = new FileInputStream(asset.getFileDescriptor()).getChannel()) {
      content = apk.map(FileChannel.MapMode.READ_ONLY, asset.getStartOffset(), asset.getLength());
    }
    name = fileName.replace(".tflite", "");
    description = Description.read(content);
  }

  List<Segment> translate(String text, Rules rules) throws IOException {
    if (translator == null) {
      translator = new DocumentTranslator(this, description, rules, Glossary.read(content, rules));
    }
    return translator.translate(text);
  }

  @Override
  public Reply run(String sentence) {
    return replies("translate", sentence).get(0);
  }

  @Override
  public List<Reply> beam(String sentence) {
    return replies("n_best", sentence);
  }

  private List<Reply> replies(String signature, String sentence) {
    if (interpreter == null) {
      interpreter = new Interpreter(content, new Interpreter.Options().setNumThreads(1));
    }
    int sourceSize = interpreter.getInputTensorFromSignature("source", signature).numElements();
    int targetSize = interpreter.getOutputTensorFromSignature("target", signature).numElements();
    int count = interpreter.getOutputTensorFromSignature("score", signature).numElements();
    IntBuffer targets = IntBuffer.allocate(targetSize); // a buffer suits either signature's shape
    float[] scores = new float[count], omissions = new float[count];
    int[] status = new int[1];
    Map<String, Object> outputs =
        new HashMap<>(Map.<String, Object>of("target", targets, "score", scores, "status", status));
    if (Arrays.asList(interpreter.getSignatureOutputs(signature)).contains("omission")) {
      outputs.put("omission", omissions); // older files lack it
    }
    interpreter.runSignature(
        Map.<String, Object>of("source", Bytes.pack(sentence, sourceSize)), outputs, signature);

    List<Reply> replies = new ArrayList<>();
    for (int i = 0, width = targetSize / count; i < count; i++) {
      if (i > 0 && scores[i] <= IMPOSSIBLE / 2) continue;
      int[] target = Arrays.copyOfRange(targets.array(), i * width, (i + 1) * width);
      replies.add(new Reply(Bytes.unpack(target), scores[i], status[0], omissions[i]));
    }
    return replies;
  }

  @Override
  public void close() {
    if (interpreter != null) interpreter.close();
    interpreter = null;
  }
}
