import Foundation
import TensorFlowLite
import TranslatorText

/// One .tflite on LiteRT. Being an actor, it runs off the main thread, one call at a time.
actor LiteRTModel {
  nonisolated let name: String
  nonisolated let description: Description
  private let url: URL
  private var runner: SignatureRunner?  // started when first needed

  init(url: URL) throws {
    self.url = url
    name = url.deletingPathExtension().lastPathComponent
    description = try Description.read(from: Data(contentsOf: url, options: .mappedIfSafe))
  }

  func translate(_ text: String, rules: Rules) throws -> [Segment] {
    try DocumentTranslator(description: description, rules: rules) { try self.run($0) }
      .translate(text)
  }

  func run(_ sentence: String) throws -> Reply {
    let runner = try self.runner ?? start()
    self.runner = runner
    let size = try runner.input(named: "source").shape.dimensions[0]
    try runner.invoke(with: ["source": packSource(sentence, size: size)])
    return try Reply(
      target: runner.output(named: "target").data,
      score: runner.output(named: "score").data,
      status: runner.output(named: "status").data)
  }

  private func start() throws -> SignatureRunner {
    var options = Interpreter.Options()
    options.threadCount = 1
    options.isXNNPackEnabled = true
    return try Interpreter(modelPath: url.path, options: options).signatureRunner(with: "translate")
  }
}
