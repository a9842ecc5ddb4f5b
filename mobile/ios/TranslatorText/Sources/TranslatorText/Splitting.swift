/// Where sentences and clauses end, and what is wrapped around them.
extension Language {
  func sentenceCuts(_ text: String) -> [Int] {
    let (before, after) = (24, 12)  // what a rule sees on each side of a stop
    var cuts = all("heading", text).map(\.end)
    for stop in all("stop", text) where stop.start >= (cuts.last ?? 0) && stop.end < text.size {
      let left = text.slice(max(cuts.last ?? 0, stop.start - before), stop.start)
      let window = "\(left)⟦\(stop.text.tail(before))⟧\(text.slice(stop.end, stop.end + after))"
      let rule = self["sentence_ends"].list.first { window.has($0[0].text) }
      if rule?[1].isTrue ?? true { cuts.append(stop.end) }
    }
    return cuts
  }

  /// What stands before a sentence, the sentence, and what follows it.
  func unwrap(_ sentence: Masked) -> [Masked] {
    var (start, end) = (0, sentence.text.size)
    for _ in 0..<16 {
      let (before, after) = wrapper(sentence.text.slice(start, end))
      if before + after == 0 { break }
      (start, end) = (start + before, end - after)
    }
    return sentence.cut([start, end])
  }

  private func wrapper(_ text: String) -> (Int, Int) {
    let (ends, last) = (Masked.partners(text), text.size - 1)
    if text.slice(0, 1) == Masked.open && (ends[0] == -1 || ends[0] == last) { return (1, 0) }
    if text.tail(1) == Masked.close && ends[last] == -1 { return (0, 1) }
    for rule in self["wrappers"].texts {
      if let match = text.match(rule) { return (match.group(1).size, match.group(3).size) }
    }
    return (0, 0)
  }

  /// A pair that reaches beyond this text stays in order only if it is kept from the model.
  func cutsAtLoneMarks(_ text: String) -> [Int] {
    let lone = Masked.partners(text).filter { $0.value < 0 }.keys
    let cuts = lone.map { place in text.slice(place, place + 1) == Masked.open ? place : place + 1 }
    return Set(cuts).subtracting([0, text.size]).sorted()
  }

  /// Cuts at punctuation into pieces of up to `size` bytes, and elsewhere to keep within `limit`.
  func clauseCuts(_ text: String, size: Int, limit: Int) -> [Int] {
    var cuts: [Int] = []
    while true {
      let start = cuts.last ?? 0
      let window = head(text.slice(start, start + limit), limit)
      let (isLast, fitting) = (start + window.size == text.size, head(window, size).size)
      if isLast && fitting == window.size { return cuts }
      let aim = min(fitting, (text.size - start) / 2)
      let cut =
        boundary(window, "clause_ends", aim, fitting)
        ?? boundary(window, "clause_ends", aim, window.size)
      if cut == nil && isLast { return cuts }
      let length = cut ?? boundary(window, "phrase_ends", aim, fitting) ?? window.size
      cuts.append(start + length)
    }
  }

  /// At a clause's end or, if allowed, between words.
  func middleCut(_ text: String, anywhere: Bool) -> Int? {
    if let cut = boundary(text, "clause_ends", text.size / 2, text.size) { return cut }
    return anywhere ? boundary(text, "phrase_ends", text.size / 2, text.size) : nil
  }

  /// The longest start of the text that has at most `size` bytes and a slot for every mark.
  private func head(_ text: String, _ size: Int) -> String {
    var (start, marks) = ("", 0)
    for next in text.unicodeScalars.map({ String($0) }) {
      if Masked.slots.contains(next) { marks += 1 }
      let isFull = start.utf8.count + next.utf8.count > size || marks > Masked.slots.count
      if isFull && !start.isEmpty { break }
      start += next
    }
    return start
  }

  /// The best kind of cut that is nearest to `aim`, parts no pair and leaves no scrap.
  private func boundary(_ text: String, _ kinds: String, _ aim: Int, _ last: Int) -> Int? {
    let (margin, pairs) = (max(aim / 3, 1), Masked.partners(text))
    func isFit(_ cut: Int) -> Bool {
      guard cut >= margin, cut <= min(last, text.size - margin) else { return false }
      if has("inside_word", text.slice(cut - 1, cut + 1)) { return false }
      return !pairs.contains { $0.key < cut && cut <= $0.value }
    }
    for kind in self[kinds].texts {
      let cuts = text.matches(kind).map(\.end).filter(isFit)
      if let cut = cuts.min(by: { abs($0 - aim) < abs($1 - aim) }) { return cut }
    }
    return nil
  }
}
