import Foundation

/// Places count UTF-16 units, as they do in the other apps, and never whole characters.
extension String {
  var size: Int { utf16.count }
  var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }
  var trimmedStart: String { String(unicodeScalars.drop { $0.properties.isWhitespace }) }
  var hasLetters: Bool { has("\\p{L}") }

  var trimmedEnd: String {
    var scalars = unicodeScalars
    while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
    return String(scalars)
  }

  /// The places may lie outside the text.
  func slice(_ start: Int, _ end: Int = .max) -> String {
    let from = Swift.min(Swift.max(start, 0), size)
    let to = Swift.max(from, Swift.min(end, size))
    let units =
      utf16[String.Index(utf16Offset: from, in: self)..<String.Index(utf16Offset: to, in: self)]
    return String(decoding: units, as: UTF16.self)
  }

  func tail(_ count: Int) -> String { slice(size - count) }

  /// Where `other` first stands at or after `start`, or -1.
  func place(of other: String, from start: Int = 0) -> Int {
    guard start <= size else { return -1 }
    let found =
      NSString(string: self).range(of: other, options: .literal, range: NSRange(start..<size))
    return found.location == NSNotFound ? -1 : found.location
  }

  func matches(_ pattern: String) -> [Match] {
    Patterns.shared[pattern].matches(in: self, range: NSRange(0..<size)).map { result in
      let groups = (0..<result.numberOfRanges).map { index -> String? in
        let range = result.range(at: index)
        return range.location == NSNotFound ? nil : slice(range.lowerBound, range.upperBound)
      }
      return Match(start: result.range.lowerBound, end: result.range.upperBound, groups: groups)
    }
  }

  func match(_ pattern: String) -> Match? { matches(pattern).first }

  func has(_ pattern: String) -> Bool {
    Patterns.shared[pattern].firstMatch(in: self, range: NSRange(0..<size)) != nil
  }

  func replaced(_ pattern: String, with template: String = "") -> String {
    Patterns.shared[pattern].stringByReplacingMatches(
      in: self, range: NSRange(0..<size), withTemplate: template)
  }

  func replacedEach(_ pattern: String, by replacement: (String) -> String) -> String {
    var (text, done) = ("", 0)
    for match in matches(pattern) {
      text += slice(done, match.start) + replacement(match.text)
      done = match.end
    }
    return text + slice(done)
  }
}

struct Match {
  let start: Int
  let end: Int
  let groups: [String?]

  var text: String { group(0) }

  func group(_ index: Int) -> String { index < groups.count ? groups[index] ?? "" : "" }
}

/// Each pattern is compiled when a text first needs it.
private final class Patterns: @unchecked Sendable {
  static let shared = Patterns()
  private let lock = NSLock()
  private var compiled: [String: NSRegularExpression] = [:]

  subscript(pattern: String) -> NSRegularExpression {
    lock.lock()
    defer { lock.unlock() }
    if let known = compiled[pattern] { return known }
    // The patterns are generated and tested; only an empty one is refused.
    let expression = try! NSRegularExpression(pattern: pattern.isEmpty ? "^" : pattern)
    compiled[pattern] = expression
    return expression
  }
}
