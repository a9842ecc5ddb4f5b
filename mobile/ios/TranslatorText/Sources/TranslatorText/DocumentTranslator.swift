import Foundation

/// From text as people write it to sentences that the model can take, and back.
public struct DocumentTranslator {
  /// Characters that translation models copy.
  private static let slots = (UInt32(0xe000)...0xe007).compactMap { Unicode.Scalar($0) }

  private struct Sentence {
    let source: String
    var masked = ""
    var spans: [String] = []
  }

  private let description: Description
  private let rules: Rules
  private let run: (String) throws -> Reply

  public init(description: Description, rules: Rules, run: @escaping (String) throws -> Reply) {
    (self.description, self.rules, self.run) = (description, rules, run)
  }

  /// The segments' texts add up to the translation. Cancelling the task stops it.
  public func translate(_ text: String) throws -> [Segment] {
    // As characters, "\r\n" would be one, and no line would end there.
    let lines = text.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false)
    let translated = try lines.map { try translate(line: String($0)) }
    return Array(translated.joined(separator: [.copied("\n")]))
  }

  private func translate(line: String) throws -> [Segment] {
    let start = rules.margin.places(in: line).first?.upperBound ?? 0
    let body = trimEnd(line.slice(start))
    var segments = [Segment.copied(line.slice(0, start))]
    if !body.isEmpty && description.translates {
      segments += try translate(pieces: rules.sentences(of: body))
    } else if !body.isEmpty {
      segments.append(try judge(Sentence(source: body, masked: body), ask(body)))
    }
    return segments + [.copied(line.slice(start + body.utf16.count))]
  }

  private func translate(pieces: [String]) throws -> [Segment] {
    try pieces.enumerated().flatMap { index, piece -> [Segment] in
      let sentence = mask(piece.trimmingCharacters(in: .whitespacesAndNewlines))
      guard rules.letter.occurs(in: sentence.masked) else { return [.copied(piece)] }
      let spaced = index + 1 < pieces.count && description.targetUsesSpaces
      return try translate(sentence) + (spaced ? [.copied(" ")] : [])
    }
  }

  private func translate(_ sentence: Sentence) throws -> [Segment] {
    let crowded = sentence.spans.count > Self.slots.count
    // Small models drop words from sentences longer than those they were trained on.
    let unfamiliar = sentence.masked.utf8.count > description.familiarSourceBytes
    var parts = crowded || unfamiliar ? rules.halve(sentence.source, anywhere: crowded) : []
    if parts.count < 2 {
      let reply = try ask(sentence.masked)
      if reply.status == Reply.sourceTooLong || reply.status == Reply.outputCapped {
        parts = rules.halve(sentence.source, anywhere: reply.status == Reply.sourceTooLong)
      }
      if parts.count < 2 { return [judge(sentence, reply)] }
    }
    return try translate(pieces: parts)
  }

  private func mask(_ source: String) -> Sentence {
    var sentence = Sentence(source: source)
    var start = 0
    for (index, place) in rules.span.places(in: source).enumerated() {
      sentence.masked += source.slice(start, place.lowerBound)
      sentence.masked.unicodeScalars.append(Self.slots[min(index, Self.slots.count - 1)])
      sentence.spans.append(source.slice(place.lowerBound, place.upperBound))
      start = place.upperBound
    }
    sentence.masked += source.slice(start)
    return sentence
  }

  private func ask(_ text: String) throws -> Reply {
    try Task.checkCancellation()
    guard text.utf8.count <= description.maxSourceBytes else {
      return Reply(target: "", score: 0, status: Reply.sourceTooLong)
    }
    return try run(text.replacingOccurrences(of: "\0", with: " "))  // a zero would end the source
  }

  /// Puts the spans back, and flags the worst thing that is wrong.
  private func judge(_ sentence: Sentence, _ reply: Reply) -> Segment {
    if reply.status == Reply.sourceTooLong { return .copied(sentence.source, flag: "too_long") }
    var unplaced = sentence.spans
    var placed = ""
    for scalar in rules.gapBesideSlot.replaced(in: reply.target, with: " ").unicodeScalars {
      guard let slot = Self.slots.firstIndex(of: scalar) else {
        placed.unicodeScalars.append(scalar)
        continue
      }
      guard slot < unplaced.count else { continue }
      placed += unplaced[slot]
      unplaced[slot] = ""
    }
    if trimEnd(placed).isEmpty { return .copied(sentence.source, flag: "untranslated") }

    let lost = unplaced.filter { !$0.isEmpty }
    let confidence = exp(Double(reply.score))
    let keptNumbers = numbers(in: sentence.masked).isSubset(of: numbers(in: reply.target))
    let faults = [
      ("capped", reply.status == Reply.outputCapped),
      ("span_lost", !lost.isEmpty),
      ("numbers", description.translates && !keptNumbers),
      ("doubtful", confidence < rules.doubtfulBelow),
    ]
    let text = ([placed] + lost).joined(separator: " ")
    let flag = faults.first { $0.1 }?.0
    return Segment(source: sentence.source, text: text, confidence: confidence, flag: flag)
  }

  private func numbers(in text: String) -> Set<String> {
    Set(rules.number.places(in: text).map { text.slice($0.lowerBound, $0.upperBound) })
  }

  private func trimEnd(_ text: String) -> String {
    var scalars = text.unicodeScalars
    while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
    return String(scalars)
  }
}
