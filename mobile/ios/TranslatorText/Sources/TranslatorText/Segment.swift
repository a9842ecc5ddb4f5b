/// A piece of a translation.
public struct Segment: Sendable {
  public internal(set) var source: String
  public internal(set) var text: String
  public internal(set) var confidence = 1.0
  public internal(set) var flags: [String] = []
  /// The gravest, as the key of a note in rules.json, if something may be wrong.
  public internal(set) var flag: String?
  var isLayout = false

  static func layout(_ text: String) -> Segment {
    Segment(source: text, text: text, isLayout: true)
  }
}
