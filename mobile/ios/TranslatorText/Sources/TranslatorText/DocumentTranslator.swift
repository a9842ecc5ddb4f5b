/// From text as people write it to sentences that the model can take, and back.
public struct DocumentTranslator {
  private let translates: Bool
  private let source: Language
  private let sentences: SentenceTranslator
  private let glossary: Glossary?
  private let lacksGlossary: Bool

  /// `run` gives the replies of the `n_best` signature if told true, and else that of `translate`.
  public init(
    description: Description, rules: Rules, glossary: Glossary? = nil,
    run: @escaping (String, Bool) throws -> [Reply]
  ) {
    let source = rules.language(description.sourceLanguage)
    let target =
      rules.language(description.targetLanguage, usesSpaces: description.targetUsesSpaces)
    let judge = Judge(amounts: AmountCheck(source: source, target: target))
    let attempts = Attempts(judge: judge, maxSourceBytes: description.maxSourceBytes, run: run)
    self.translates = description.translates
    self.source = source
    self.glossary = glossary?.isEmpty == false ? glossary : nil
    self.lacksGlossary = glossary == nil && (description.glossaryEntries ?? 0) > 0
    self.sentences = SentenceTranslator(
      description: description, gravity: rules.gravity, attempts: attempts)
  }

  /// The segments' texts add up to the translation. Cancelling the task stops it.
  public func translate(_ original: String) throws -> [Segment] {
    if lacksGlossary { throw ModelError("The model has a glossary: pass Glossary.read's result") }
    var text = original
    var numbered: [Placeholders] = []
    for style in source["placeholders"].list where translates {
      let placeholders = Placeholders(style: style, literal: source["literal"].text)
      guard let changed = placeholders.number(text) else { continue }
      text = changed
      numbered.append(placeholders)
    }
    // As characters, "\r\n" would be one, and no line would end there.
    let lines = text.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false)
    let translated = try lines.map { try translate(line: String($0)) }
    let segments = Array(translated.joined(separator: [Segment.layout("\n")]))
    return numbered.reduce(segments) { $1.restore($0) }
  }

  private func translate(line: String) throws -> [Segment] {
    guard translates else {
      if line.trimmed.isEmpty { return [.layout(line)] }
      return [try sentences.asWritten(line.trimmed)]
    }
    // An entry may itself hold what passes for layout, as "3. Mai" does.
    if let glossary, let phrase = Phrases(rules: source, glossary: glossary).asPhrase(line.trimmed) {
      let indent = Segment.layout(line.slice(0, line.size - line.trimmedStart.size))
      let rest = Segment.layout(line.slice(line.trimmedEnd.size))
      return try [indent] + sentences.translateAll(phrase) + [rest]
    }
    var segments: [Segment] = []
    var done = 0
    for divider in source.all("divider", line) where divider.groups[1] == nil {
      segments += try translate(cell: line.slice(done, divider.start))
      segments.append(.layout(divider.text))
      done = divider.end
    }
    return try segments + translate(cell: line.slice(done))
  }

  private func translate(cell: String) throws -> [Segment] {
    let start = source.first("margin", cell)?.end ?? 0
    let body = cell.slice(start).trimmedEnd
    var segments = [Segment.layout(cell.slice(0, start))]
    if !body.isEmpty {
      var masked = source.protect(body, glossary: glossary)
      if !masked.text.hasLetters && !masked.text.has(Masked.phrase) {
        // To the letter, with its entities and full-width forms, unless it holds a term.
        let target = masked.source == masked.target ? body : masked.target
        let mark = masked.text.has(Masked.foreign) ? Masked.foreign : Masked.span
        masked = Masked.one(mark, body, target)
      }
      segments += try sentences.translateAll(masked)
    }
    return segments + [Segment.layout(cell.slice(start + body.size))]
  }
}
