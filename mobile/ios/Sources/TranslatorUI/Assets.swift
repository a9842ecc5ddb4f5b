import Foundation
import TranslatorText

/// What prepare.sh put in the package.
enum Assets {
  static func rules() throws -> Rules {
    guard let url = urls("json").first else { throw ModelError("Run prepare.sh, and build again") }
    return try Rules.read(from: Data(contentsOf: url))
  }

  static func models() throws -> [LiteRTModel] {
    try urls("tflite").map { try LiteRTModel(url: $0) }.sorted { $0.name < $1.name }
  }

  private static func urls(_ suffix: String) -> [URL] {
    Bundle.module.urls(forResourcesWithExtension: suffix, subdirectory: "Assets") ?? []
  }
}
