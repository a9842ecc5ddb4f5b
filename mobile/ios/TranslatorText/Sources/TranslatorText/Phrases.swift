/// Finding the sentences that a glossary translates whole, and taking them out of the text.
struct Phrases {
  let rules: Language
  let glossary: Glossary

  /// The mark that stands for this text, if it is an entry.
  func asPhrase(_ text: String, isClause: Bool = false) -> Masked? {
    guard text.size <= glossary.longest, let entry = glossary.phrase(text) else { return nil }
    if isClause && (entry.stop.isEmpty || !rules.has("whole_clause", entry.body)) { return nil }
    // Where the author wrote no stop at all, the one that was typed keeps sentences apart.
    let hasStop = !entry.stop.isEmpty || rules.has("phrase_stop", entry.translation)
    let body = hasStop ? text : glossary.withoutStop(text)
    return Masked.one(Masked.phrase + text.slice(body.size), body, entry.translation)
  }

  /// The earliest phrase wins, and then the longest.
  func takenOut(of masked: Masked) -> Masked {
    let quoted = rules.all("quoted_stop", masked.text).map(\.end)
    let sentences = masked.cut(Set(rules.sentenceCuts(masked.text) + quoted).sorted())
    var pieces: [Masked] = []
    var index = 0
    while index < sentences.count {
      let step = fromSentence(sentences, index)
      pieces.append(step.piece)
      index = step.next
    }
    return Masked.joined(pieces)
  }

  /// This sentence and any that its phrase goes on into, and the place of the next.
  private func fromSentence(_ sentences: [Masked], _ index: Int) -> (piece: Masked, next: Int) {
    let text = sentences[index].text
    let starts = [0] + rules.all("before_clause", text).map(\.end)
    for start in starts where text.size - start <= glossary.longest {
      let halves = sentences[index].cut([start])
      var (run, after) = (halves[1], index + 1)
      var found: (piece: Masked, next: Int)?
      while run.text.size <= glossary.longest {
        let ways = bodies(run)
        for parts in ways {
          guard let phrase = asPhrase(parts[1].source, isClause: start > 0) else { continue }
          found = (piece: Masked.joined([halves[0], parts[0], phrase, parts[2]]), next: after)
          break
        }
        if after == sentences.count { break }
        if !ways.contains(where: { glossary.goesOn(from: $0[1].source) }) { break }
        run = Masked.joined([run, sentences[after]])
        after += 1
      }
      if let found { return found }
    }
    return (piece: sentences[index], next: index + 1)
  }

  /// Each way to part the text from the quotes, tags and emoji around it.
  private func bodies(_ run: Masked) -> [[Masked]] {
    rules["phrase_bodies"].texts.compactMap { run.text.match($0) }.map { match -> [Masked] in
      let start = match.group(1).size
      return run.cut([start, start + match.group(2).size])
    }
  }
}
