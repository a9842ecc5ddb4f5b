/// Puts paired marks back around the words that they held. Here each is a slot of its own.
struct Pairs {
  struct Pair {
    let opener: String
    let closer: String
    let parent: String  // the opener of the pair that holds this one, or ""
  }

  private(set) var all: [Pair] = []  // each before those that it holds
  private let target: Language

  init(_ text: String, target: Language) {
    self.target = target
    let ends = Masked.partners(Masked.marks(of: text).joined())
    for (start, end) in ends.sorted(by: { $0.key < $1.key }) where start < end {
      let parent = holder(Masked.slots.joined(), start)
      all.append(Pair(opener: Masked.slots[start], closer: Masked.slots[end], parent: parent))
    }
  }

  /// The mark that tells this slot's role.
  func role(_ slot: String) -> String {
    if all.contains(where: { $0.opener == slot }) { return Masked.open }
    return all.contains(where: { $0.closer == slot }) ? Masked.close : Masked.span
  }

  func removed(_ text: String) -> String {
    text.replacedEach(Masked.mark) { role($0) == Masked.span ? $0 : "" }
  }

  func held(_ pair: Pair, _ text: String) -> String {
    removed(text.slice(text.place(of: pair.opener), text.place(of: pair.closer))).trimmed
  }

  /// Whether the model kept its words, and each pair around some, nested as in the source.
  func areSound(_ output: String, unmarked: String) -> Bool {
    let least = (target["least_marked_length"].number ?? 0) * Double(unmarked.size)
    if Double(removed(output).size) < least { return false }
    return all.allSatisfy { pair in
      !held(pair, output).isEmpty
        && holder(output, output.place(of: pair.opener)) == pair.parent
        && holder(output, output.place(of: pair.closer)) == pair.opener
    }
  }

  /// Puts the pair around the first phrase that has exactly one possible place.
  func wrap(_ pair: Pair, _ output: String, _ phrases: [String]) -> String? {
    for phrase in phrases where !phrase.isEmpty {
      let found = places(pair, target.fold(output), target.fold(phrase))
      guard found.count == 1 else { continue }
      let (start, end) = found[0]
      let wrapped = pair.opener + output.slice(start, end) + pair.closer
      return output.slice(0, start) + wrapped + output.slice(end)
    }
    return nil
  }

  /// A phrase that was translated alone, as it might stand in a sentence.
  func forms(_ translation: String) -> [String] {
    let bare = target.without("final_stop", translation)
    return [bare, target.without("phrase_trim", bare)]
  }

  /// Around a part of the phrase, or else with the phrase added: a link needs a label.
  func guess(_ pair: Pair, _ output: String, _ phrase: String) -> String {
    let words = Array(target.all("word_or_character", phrase).prefix(16))
    let runs =
      words.indices.flatMap { a in words[a...].map { phrase.slice(words[a].start, $0.end) } }
    if let text = wrap(pair, output, runs.sorted { $0.size > $1.size }) { return text }
    let added = pair.opener + phrase + pair.closer
    if pair.parent.isEmpty { return target.append(output, [added]) }
    return output.replacedEach(pair.parent) { $0 + added }
  }

  private func places(_ pair: Pair, _ text: String, _ phrase: String) -> [(Int, Int)] {
    func isEdge(_ at: Int) -> Bool { !target.has("inside_word", text.slice(at - 1, at + 1)) }
    var found: [(Int, Int)] = []
    var start = text.place(of: phrase)
    while start >= 0 {
      var end = start + phrase.size
      end += target.first("inflection", text.slice(end))?.end ?? 0
      if isEdge(start) && isEdge(end) && holder(text, start) == pair.parent {
        found.append((start, end))
      }
      start = text.place(of: phrase, from: start + 1)
    }
    return found
  }

  /// The opener of the innermost pair that is open at this place.
  private func holder(_ text: String, _ place: Int) -> String {
    let starts = all.filter { place <= text.place(of: $0.closer) }.map { text.place(of: $0.opener) }
    guard let nearest = starts.filter({ $0 >= 0 && $0 < place }).max() else { return "" }
    return text.slice(nearest, nearest + 1)
  }
}
