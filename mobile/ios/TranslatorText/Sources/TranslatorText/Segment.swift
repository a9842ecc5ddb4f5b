/// A piece of a translation.
public struct Segment: Sendable {
  public let source: String
  public let text: String
  public let confidence: Double
  /// The key of a note in rules.json, if something may be wrong.
  public let flag: String?

  static func copied(_ text: String, flag: String? = nil) -> Segment {
    Segment(source: text, text: text, confidence: flag == nil ? 1 : 0, flag: flag)
  }
}
