import Foundation

/// The patterns and notes of rules.json, which the web and Android apps share.
public struct Rules: Decodable {
  let sentenceEnd, abbreviation, character, margin, span, gapBesideSlot, number, letter: Pattern
  let clauseEnds, phraseEnds: [Pattern]
  let doubtfulBelow: Double
  let notes: [String: String]

  public static func read(from json: Data) throws -> Rules {
    try JSONDecoder.snakeCase.decode(Rules.self, from: json)
  }

  public func note(for flag: String) -> String { notes[flag] ?? flag }
}

/// Places count UTF-16 units, as they do in the other apps.
struct Pattern: Decodable {
  private let expression: NSRegularExpression

  init(from decoder: Decoder) throws {
    expression = try NSRegularExpression(pattern: String(from: decoder))
  }

  func places(in text: String) -> [Range<Int>] {
    let matches = expression.matches(in: text, range: NSRange(0..<text.utf16.count))
    return matches.map { $0.range.lowerBound..<$0.range.upperBound }
  }

  func replaced(in text: String, with template: String) -> String {
    let whole = NSRange(0..<text.utf16.count)
    return expression.stringByReplacingMatches(in: text, range: whole, withTemplate: template)
  }

  func occurs(in text: String) -> Bool { !places(in: text).isEmpty }
}

extension String {
  func slice(_ start: Int, _ end: Int? = nil) -> String {
    let units = utf16.dropFirst(start)
    return String(decoding: end.map { units.prefix($0 - start) } ?? units, as: UTF16.self)
  }
}
