/// Getting a sound output for one sentence that fits the model.
struct Attempts {
  let judge: Judge
  let maxSourceBytes: Int
  let run: (String, Bool) throws -> [Reply]
  private var target: Language { judge.amounts.target }

  /// The model's replies, best first: one, or its whole beam.
  func ask(_ text: String, isWide: Bool) throws -> [Reply] {
    try Task.checkCancellation()
    guard text.utf8.count <= maxSourceBytes else {
      return [Reply(target: "", score: 0, status: Reply.sourceTooLong)]
    }
    return try run(text.replaced("\\x00", with: " "), isWide)  // a zero would end the source
  }

  /// The best candidate, with its spans in.
  func translate(_ sentence: Masked) throws -> Candidate {
    if sentence.spans.isEmpty { return try search(sentence.text, free: Masked.slots) }
    let (pairs, marked) = (Pairs(sentence.text, target: target), sentence.filled(Masked.slots))
    let request = target.rewrite("word_after_slot", pairs.removed(marked))
    var best = try search(request, free: Array(Masked.slots.dropFirst(sentence.spans.count)))
    if !pairs.all.isEmpty { best = try withPairs(best, pairs, marked) }
    let order = Masked.marks(of: best.text).compactMap { Masked.slots.firstIndex(of: $0) }
    let roles = best.text.replacedEach(Masked.mark, by: pairs.role)
    best.text = target.fill(Masked(text: roles, spans: order.map { sentence.spans[$0] }))
    return best
  }

  private func search(_ request: String, free: [String]) throws -> Candidate {
    var best = try judge.judge(request, ask(request, isWide: false)[0])
    if best.faults.isEmpty { return best }
    var tried: Set<String> = []
    for conversions in [[Conversion]()] + judge.amounts.conversions(request, lost: best.lost) {
      var (text, done) = ("", 0)
      var hidden: [(String, String)] = []
      for (slot, place) in zip(free, conversions) where place.start >= done {
        text += request.slice(done, place.start) + slot
        done = place.end
        hidden.append((slot, place.target))
      }
      text += request.slice(done)
      guard tried.insert(text).inserted else { continue }
      for reply in try ask(text, isWide: true) {
        let candidate = judge.judge(request, reply, hidden: hidden)
        if candidate.penalty < best.penalty { best = candidate }
      }
    }
    return best
  }

  private func withPairs(_ bare: Candidate, _ pairs: Pairs, _ marked: String) throws -> Candidate {
    // The model's own placing of the marks is the second witness to what each pair holds.
    let witnesses = try ask(marked, isWide: true)
      .map { judge.judge(marked, $0) }
      .filter { $0.faults.isEmpty && pairs.areSound($0.text, unmarked: bare.text) }
    let phrases = try pairs.all.map { pair -> [String] in
      var alone = [pairs.held(pair, marked)]
      if alone[0].hasLetters { alone = try ask(alone[0], isWide: true).map { judge.tidy($0).text } }
      return alone.flatMap { pairs.forms($0) } + witnesses.map { pairs.held(pair, $0.text) }
    }
    var candidate = bare
    for (pair, forms) in zip(pairs.all, phrases) {
      if let text = pairs.wrap(pair, candidate.text, forms) {
        candidate.text = text
        continue
      }
      if let witness = witnesses.first { return witness }
      candidate.text = pairs.guess(pair, candidate.text, forms[0].replaced(Masked.mark))
      candidate.add("span_lost")
    }
    return candidate
  }
}
