import XCTest

@testable import TranslatorText

final class TextTests: XCTestCase {
  private typealias Object = [String: Any]

  private func read(_ path: String) throws -> Data {
    let mobile = (0..<5).reduce(URL(fileURLWithPath: #filePath)) { url, _ in
      url.deletingLastPathComponent()
    }
    return try Data(contentsOf: mobile.appendingPathComponent(path))
  }

  private func cases<T>(_ key: String) throws -> T {
    let all = try JSONSerialization.jsonObject(with: read("splitting-cases.json")) as? Object
    return try XCTUnwrap(all?[key] as? T)
  }

  private func rules() throws -> Rules { try Rules.read(from: read("rules.json")) }

  func testSplitsSentences() throws {
    for pieces in try cases("sentences") as [[String]] {
      XCTAssertEqual(try rules().sentences(of: pieces.joined()), pieces)
    }
  }

  func testHalvesSentences() throws {
    for row in try cases("halves") as [Object] {
      let (parts, anywhere) = (row["parts"] as! [String], row["anywhere"] as! Bool)
      XCTAssertEqual(try rules().halve(parts.joined(), anywhere: anywhere), parts)
    }
  }

  func testTranslatesDocuments() throws {
    for row in try cases("documents") as [Object] {
      let model = try (cases("model") as Object).merging(row["model"] as? Object ?? [:]) { $1 }
      let json = try JSONSerialization.data(withJSONObject: model)
      let description = try JSONDecoder.snakeCase.decode(Description.self, from: json)
      let translator = DocumentTranslator(description: description, rules: try rules()) { text in
        _ = try packSource(text, size: description.maxSourceBytes)
        let reply = (row["replies"] as? [String: Object])?[text] ?? [:]
        return Reply(
          target: reply["target"] as? String ?? "[\(text)]",
          score: Float(reply["score"] as? Double ?? 0),
          status: Int32(reply["status"] as? Int ?? 0))
      }
      let segments = try translator.translate(row["source"] as! String)
      let name = row["name"] as! String
      XCTAssertEqual(segments.map(\.text).joined(), row["text"] as? String, name)
      XCTAssertEqual(segments.compactMap(\.flag), row["flags"] as? [String] ?? [], name)
    }
  }

  func testFindsNotesByFlag() throws {
    XCTAssertNotEqual(try rules().note(for: "too_long"), "too_long")
  }

  func testPacksAndUnpacksTensors() throws {
    let packed = try packSource("a好", size: 5)
    XCTAssertEqual(Array(packed.prefix(8)), [0x61, 0, 0, 0, 0xe5, 0, 0, 0])
    XCTAssertEqual(packed.count, 20)
    let reply = Reply(target: packed, score: Data([0, 0, 0, 0xbf]), status: Data([2, 0, 0, 0]))
    XCTAssertEqual(reply.target, "a好")
    XCTAssertEqual(reply.score, -0.5)
    XCTAssertEqual(reply.status, Reply.outputCapped)
    XCTAssertThrowsError(try packSource("a好", size: 3))
  }

  func testReadsTheShippedDescriptions() throws {
    let file = try read("../saved_models/zh-en/model.tflite")
    let back = try Description.read(from: read("../saved_models/en-zh/model.tflite"))
    XCTAssertEqual(back.sourceLanguage, "en")
    XCTAssertTrue(try Description.read(from: file).reverses(back))
    XCTAssertThrowsError(try Description.read(from: file.prefix(100)))
    XCTAssertThrowsError(try Description.read(from: read("rules.json")))
  }
}
