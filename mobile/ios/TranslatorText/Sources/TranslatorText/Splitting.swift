/// Where sentences and clauses end. Both methods return pieces that add up to their text.
extension Rules {
  func sentences(of line: String) -> [String] {
    var pieces: [String] = []
    var start = 0
    for cut in sentenceEnd.places(in: line).map(\.upperBound) where cut < line.utf16.count {
      if abbreviation.occurs(in: line.slice(max(start, cut - 16), cut).lowercased()) { continue }
      pieces.append(line.slice(start, cut))
      start = cut
    }
    return pieces + [line.slice(start)]
  }

  /// Cuts at the best boundary near the middle: a clause's end or, if allowed, anywhere.
  func halve(_ text: String, anywhere: Bool) -> [String] {
    let length = text.utf16.count
    let inSpan = Set(span.places(in: text).flatMap { $0.dropFirst() })
    func shorterSide(_ cut: Int) -> Int { min(cut, length - cut) }
    func bestCut(_ kind: Pattern) -> Int {
      let cuts = kind.places(in: text).map(\.upperBound).filter { !inSpan.contains($0) }
      return cuts.reduce(0) { shorterSide($1) > shorterSide($0) ? $1 : $0 }
    }
    let kinds = clauseEnds + (anywhere ? phraseEnds : [])
    let withoutScrap = kinds.lazy.map(bestCut).first { shorterSide($0) * 5 >= length }
    let cut = withoutScrap ?? (anywhere ? bestCut(character) : 0)
    return cut > 0 ? [text.slice(0, cut), text.slice(cut)] : [text]
  }
}
