import XCTest

@testable import TranslatorUI

/// Runs the shipped models in a simulator, which can read the file from the repository.
final class ExpectedTranslationsTests: XCTestCase {
  private struct Expected: Decodable {
    struct Row: Decodable {
      let source, target: String
      let score: Float
      let status: Int32
    }
    struct Model: Decodable { let translations: [Row] }

    let leastShareEqual, scoreTolerance: Float
    let models: [String: Model]
  }

  func testShippedModels() async throws {
    let url = URL(fileURLWithPath: #filePath)
      .appendingPathComponent("../../../../expected-translations.json").standardized
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let expected = try decoder.decode(Expected.self, from: Data(contentsOf: url))
    let models = try Assets.models()
    for (name, rows) in expected.models.mapValues(\.translations) {
      let model = try XCTUnwrap(models.first { $0.name == name })
      var equal: Float = 0
      for row in rows {
        let reply = try await model.run(row.source)
        XCTAssertEqual(reply.status, row.status)
        guard reply.target == row.target else { continue }
        XCTAssertEqual(reply.score, row.score, accuracy: expected.scoreTolerance)
        equal += 1
      }
      XCTAssertGreaterThanOrEqual(equal / Float(rows.count), expected.leastShareEqual)
    }
  }
}
