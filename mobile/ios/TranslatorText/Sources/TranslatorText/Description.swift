import Foundation

/// The description that `tfs2s export` puts in a .tflite's metadata table.
public struct Description: Decodable, Sendable {
  public let sourceLanguage: String
  public let targetLanguage: String
  public let credit: String?
  let notes: String?
  let glossaryEntries: Int?
  let task: String
  let targetUsesSpaces: Bool
  let maxSourceBytes: Int
  let familiarSourceBytes: Int
  let formatVersion: Int

  var translates: Bool { task == "translation" }

  public static func read(from content: Data) throws -> Description {
    guard let json = try Metadata(content: content).entry(named: "tfs2s") else {
      throw ModelError("The model was not exported by tfs2s")
    }
    let description = try JSONDecoder.snakeCase.decode(Description.self, from: json)
    guard description.formatVersion <= 2 else {
      throw ModelError("The model was exported by a newer tfs2s than this app knows")
    }
    return description
  }

  public func reverses(_ other: Description) -> Bool {
    sourceLanguage != targetLanguage
      && (sourceLanguage, targetLanguage) == (other.targetLanguage, other.sourceLanguage)
  }
}

extension JSONDecoder {
  static var snakeCase: JSONDecoder {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return decoder
  }
}
