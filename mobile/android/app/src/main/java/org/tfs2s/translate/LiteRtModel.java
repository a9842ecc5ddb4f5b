package org.tfs2s.translate;

import android.content.res.AssetFileDescriptor;
import android.content.res.AssetManager;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Map;
import org.tensorflow.lite.Interpreter;
import org.tfs2s.translate.text.Bytes;
import org.tfs2s.translate.text.Description;
import org.tfs2s.translate.text.Model;

/** One .tflite among the assets, on LiteRT. It is not thread-safe. */
final class LiteRtModel implements Model, AutoCloseable {
  private static final String SIGNATURE = "translate";

  final String name;
  final Description description;
  private final ByteBuffer content;
  private Interpreter interpreter; // started when first needed

  LiteRtModel(AssetManager assets, String fileName) throws IOException {
    try (AssetFileDescriptor asset = assets.openFd("models/" + fileName);
        FileChannel apk = new FileInputStream(asset.getFileDescriptor()).getChannel()) {
      content = apk.map(FileChannel.MapMode.READ_ONLY, asset.getStartOffset(), asset.getLength());
    }
    name = fileName.replace(".tflite", "");
    description = Description.read(content);
  }

  @Override
  public Reply run(String sentence) {
    if (interpreter == null) {
      interpreter = new Interpreter(content, new Interpreter.Options().setNumThreads(1));
    }
    int sourceSize = interpreter.getInputTensorFromSignature("source", SIGNATURE).numElements();
    int targetSize = interpreter.getOutputTensorFromSignature("target", SIGNATURE).numElements();
    int[] target = new int[targetSize];
    float[] score = new float[1];
    int[] status = new int[1];
    interpreter.runSignature(
        Map.<String, Object>of("source", Bytes.pack(sentence, sourceSize)),
        Map.<String, Object>of("target", target, "score", score, "status", status),
        SIGNATURE);
    return new Reply(Bytes.unpack(target), score[0], status[0]);
  }

  @Override
  public void close() {
    if (interpreter != null) interpreter.close();
    interpreter = null;
  }
}
