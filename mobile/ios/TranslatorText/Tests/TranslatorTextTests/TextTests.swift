import XCTest

@testable import TranslatorText

final class TextTests: XCTestCase {
  private func read(_ path: String) throws -> Data {
    let mobile = (0..<5).reduce(URL(fileURLWithPath: #filePath)) { url, _ in
      url.deletingLastPathComponent()
    }
    return try Data(contentsOf: mobile.appendingPathComponent(path))
  }

  private func rules() throws -> Rules {
    try Rules.read(from: read("../tfs2s/languages/rules.json"))
  }

  private func describe(_ row: JSON, _ defaults: JSON) throws -> Description {
    let pair = row["pair"].text.split(separator: "-").map { String($0) }
    var model: [String: Any] = [
      "source_language": pair[0], "target_language": pair[1], "target_uses_spaces": pair[1] != "zh",
    ]
    for (key, value) in defaults.table.merging(row["model"].table, uniquingKeysWith: { $1 }) {
      if let number = value.number { model[key] = Int(number) } else { model[key] = value.text }
    }
    let json = try JSONSerialization.data(withJSONObject: model)
    return try JSONDecoder.snakeCase.decode(Description.self, from: json)
  }

  private func beam(_ replies: JSON, _ text: String) -> [Reply] {
    let script = replies.table[text] ?? replies.table["*"] ?? JSON.string(text)
    return (script.list.isEmpty ? [script] : script.list).map { each -> Reply in
      Reply(
        target: each.table["target"]?.text ?? each.text,
        score: Float(each["score"].number ?? -0.25),
        status: Int32(each["status"].number ?? 0),
        omission: Float(each["omission"].number ?? 0))
    }
  }

  func testConforms() throws {
    let conformance = try JSONDecoder().decode(JSON.self, from: read("conformance.json"))
    let rules = try self.rules()
    for row in conformance["cases"].table.values.flatMap(\.list) {
      var sent: Set<String> = []
      let (source, model) = (row["source"].text, try describe(row, conformance["model"]))
      let glossary = Glossary(pairs: row["glossary"].list.map(\.texts), rules: rules)
      let translator = DocumentTranslator(description: model, rules: rules, glossary: glossary) {
        text, _ in
        sent.insert(text)
        return self.beam(row["replies"], text)
      }
      let segments = try translator.translate(source)
      XCTAssertEqual(sent, Set(row["sent"].texts), source)
      XCTAssertEqual(segments.map(\.text).joined(), row["text"].text, source)
      XCTAssertEqual(Set(segments.flatMap(\.flags)), Set(row["flags"].texts), source)
      if !row["doubtful"].isNull {
        XCTAssertEqual(segments.contains { $0.flag != nil }, row["doubtful"].isTrue, source)
      }
      let confidence = segments.map(\.confidence).min() ?? 1
      XCTAssertEqual(confidence, row["confidence"].number ?? confidence, accuracy: 0.001, source)
    }
  }

  func testFindsNotesByFlag() throws {
    XCTAssertNotEqual(try rules().note(for: "too_long"), "too_long")
  }

  func testPacksAndUnpacksTensors() throws {
    let packed = try packSource("a好", size: 5)
    XCTAssertEqual(Array(packed.prefix(8)), [0x61, 0, 0, 0, 0xe5, 0, 0, 0])
    XCTAssertEqual(packed.count, 20)
    let (score, status) = (Data([0, 0, 0, 0xbf]), Data([2, 0, 0, 0]))
    let reply = Reply.all(target: packed, score: score, status: status, omission: nil)[0]
    XCTAssertEqual(reply.target, "a好")
    XCTAssertEqual(reply.score, -0.5)
    XCTAssertEqual(reply.status, Reply.outputCapped)
    XCTAssertThrowsError(try packSource("a好", size: 3))
  }

  func testReadsTheShippedDescriptions() throws {
    let file = try read("../saved_models/zh-en/model.tflite")
    let back = try Description.read(from: read("../saved_models/en-zh/model.tflite"))
    XCTAssertEqual(back.sourceLanguage, "en")
    XCTAssertTrue(try Glossary.read(from: file, rules: rules()).isEmpty)
    XCTAssertFalse(try rules().limits(of: back).isEmpty)
    XCTAssertTrue(try Description.read(from: file).reverses(back))
    XCTAssertThrowsError(try Description.read(from: file.prefix(100)))
    XCTAssertThrowsError(try Description.read(from: read("conformance.json")))
  }
}
