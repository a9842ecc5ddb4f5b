/// A text whose spans have been taken out.
struct Masked {
  static let slots = (0..<8).map { String(Unicode.Scalar(UInt32(0xe000 + $0))!) }
  static let mark = "[\u{e000}-\u{e007}]"
  // Until a sentence is sent, and each span is given a slot of its own, its mark tells its role.
  static let span = slots[0], open = slots[1], close = slots[2]
  static let ornament = slots[3], foreign = slots[4], phrase = slots[5]

  struct Span {
    let source: String
    let target: String
  }

  var text: String
  var spans: [Span] = []

  var source: String { filled(spans.map(\.source)) }
  var target: String { filled(spans.map(\.target)) }

  static func one(_ mark: String, _ source: String, _ target: String) -> Masked {
    Masked(text: mark, spans: [Span(source: source, target: target)])
  }

  static func marks(of text: String) -> [String] { text.matches(mark).map(\.text) }

  func with(_ other: String) -> Masked { Masked(text: other, spans: spans) }

  func filled(_ fills: [String]) -> String {
    var next = fills.makeIterator()
    return text.replacedEach(Masked.mark) { _ in next.next() ?? "" }
  }

  func cut(_ places: [Int]) -> [Masked] {
    var used = 0
    return zip([0] + places, places + [text.size]).map { start, end -> Masked in
      let piece = text.slice(start, end)
      let first = used
      used += Masked.marks(of: piece).count
      return Masked(text: piece, spans: Array(spans[first..<used]))
    }
  }

  /// Puts something else in place of each match. What was there, marks included, is passed on.
  func replace(_ pattern: String, by replacement: (Masked) -> Masked) -> Masked {
    let pieces = cut(text.matches(pattern).flatMap { [$0.start, $0.end] })
    let changed =
      pieces.enumerated().map { $0.offset % 2 == 1 ? replacement($0.element) : $0.element }
    return Masked.joined(changed)
  }

  static func joined(_ pieces: [Masked]) -> Masked {
    Masked(text: pieces.map(\.text).joined(), spans: pieces.flatMap(\.spans))
  }

  /// Where the other end of each paired mark is, or -1 if it lies outside the text.
  static func partners(_ text: String) -> [Int: Int] {
    var found: [Int: Int] = [:]
    var opened: [Int] = []
    for mark in text.matches("[\(Masked.open)\(Masked.close)]") {
      found[mark.start] = -1
      if mark.text == Masked.open {
        opened.append(mark.start)
      } else if let start = opened.popLast() {
        found[start] = mark.start
        found[mark.start] = start
      }
    }
    return found
  }
}
