import Foundation
import TensorFlowLite
import TranslatorText

/// One .tflite on LiteRT. Being an actor, it runs off the main thread, one call at a time.
actor LiteRTModel {
  nonisolated let name: String
  nonisolated let description: Description
  private let url: URL
  private var interpreter: Interpreter?  // started when first needed
  private var glossary: Glossary?  // likewise, since it may be large
  private var runners: [String: SignatureRunner] = [:]

  init(url: URL) throws {
    self.url = url
    name = url.deletingPathExtension().lastPathComponent
    description = try Description.read(from: Data(contentsOf: url, options: .mappedIfSafe))
  }

  func translate(_ text: String, rules: Rules) throws -> [Segment] {
    if glossary == nil {
      glossary = try Glossary.read(from: Data(contentsOf: url, options: .mappedIfSafe), rules: rules)
    }
    let translator = DocumentTranslator(description: description, rules: rules, glossary: glossary) {
      sentence, isWide in try self.replies(isWide ? "n_best" : "translate", sentence)
    }
    return try translator.translate(text)
  }

  func run(_ sentence: String) throws -> Reply { try replies("translate", sentence)[0] }

  private func replies(_ signature: String, _ sentence: String) throws -> [Reply] {
    let runner = try runners[signature] ?? start(signature)
    runners[signature] = runner
    let size = try runner.input(named: "source").shape.dimensions[0]
    try runner.invoke(with: ["source": packSource(sentence, size: size)])
    return try Reply.all(
      target: runner.output(named: "target").data,
      score: runner.output(named: "score").data,
      status: runner.output(named: "status").data,
      omission: runner.outputs.contains("omission") ? runner.output(named: "omission").data : nil)
  }

  private func start(_ signature: String) throws -> SignatureRunner {
    var options = Interpreter.Options()
    options.threadCount = 1
    options.isXNNPackEnabled = true
    let interpreter = try self.interpreter ?? Interpreter(modelPath: url.path, options: options)
    self.interpreter = interpreter
    return try interpreter.signatureRunner(with: signature)
  }
}
