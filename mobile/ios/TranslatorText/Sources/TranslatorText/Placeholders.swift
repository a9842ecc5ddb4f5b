/// One style of placeholder that is filled in order, such as %s.
struct Placeholders {
  let style: JSON
  let literal: String
  private var sign: String { style["sign"].text }
  private var numbered: String { style["numbered"].text }

  /// The text with their numbers, if it has several and none is numbered.
  func number(_ text: String) -> String? {
    if text.place(of: sign) < 0 || text.has(numbered) { return nil }
    let first = Int(style["first"].number ?? 0)
    var count = 0
    let changed = text.replacedEach(literal) { each in
      guard each.has(style["plain"].text) else { return each }
      count += 1
      return "\(sign)\(first + count - 1)\(style["after"].text)\(each.slice(1))"
    }
    return count > 1 ? changed : nil
  }

  /// Drops the numbers again, unless the order has changed.
  func restore(_ segments: [Segment]) -> [Segment] {
    let numbers = segments.map(\.text).joined().matches(numbered).compactMap { Int($0.group(1)) }
    let isInOrder = numbers == numbers.sorted()
    return segments.map { segment -> Segment in
      var plain = segment
      plain.source = segment.source.replaced(numbered, with: sign)
      if isInOrder { plain.text = segment.text.replaced(numbered, with: sign) }
      return plain
    }
  }
}
