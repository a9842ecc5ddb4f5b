import Foundation

/// Finding the spans that must reach the output as they are, and taking them out of the text.
extension Language {
  func protect(_ text: String, glossary: Glossary?) -> Masked {
    var masked = withoutLiterals(text).replace(self["entity"].text, by: decoded)
    if let glossary {
      masked = withoutTerms(Phrases(rules: self, glossary: glossary).takenOut(of: masked), glossary)
    }
    return
      masked
      .replace(self["full_width"].text) {
        Masked(text: $0.text.precomposedStringWithCompatibilityMapping)
      }
      .replace(self["code"].text) { Masked.one(Masked.span, $0.source, $0.target) }
      .replace(self["foreign_run"].text) { Masked.one(Masked.foreign, $0.source, $0.target) }
  }

  private func withoutTerms(_ masked: Masked, _ glossary: Glossary) -> Masked {
    let terms = glossary.find(masked.text)
    var pieces = masked.cut(terms.flatMap { [$0.start, $0.end] })
    for (index, term) in terms.enumerated() {
      let place = 2 * index + 1
      pieces[place] = Masked.one(Masked.span, pieces[place].source, term.translation)
    }
    return Masked.joined(pieces)
  }

  /// A mark that finds no partner among the last eight, or would cross a pair, is an ornament.
  private func withoutLiterals(_ text: String) -> Masked {
    let literals = all("literal", text).map(\.text)
    var marks: [String] = []
    var opened: [(name: String, place: Int)] = []
    for literal in literals {
      let rule = self["roles"].list.first { literal.has($0[0].text) }
      let role = rule?[1].text ?? Masked.span
      let name = rule.flatMap { literal.match($0[0].text) }?.group(1).lowercased() ?? ""
      if role.has(Masked.close),
        let depth = opened.suffix(8).lastIndex(where: { $0.name == name })
      {
        marks[opened[depth].place] = Masked.open
        marks.append(Masked.close)
        opened.removeSubrange(depth...)
        continue
      }
      if role.has(Masked.open) { opened.append((name: name, place: marks.count)) }
      marks.append(role == Masked.span ? Masked.span : Masked.ornament)
    }
    var next = marks.makeIterator()
    let marked = text.replacedEach(self["literal"].text) { _ in next.next() ?? "" }
    return Masked(text: marked, spans: literals.map { Masked.Span(source: $0, target: $0) })
  }

  /// The model must see an escaped apostrophe, but an escaped bracket has to stay as it is.
  private func decoded(_ entity: Masked) -> Masked {
    let name = entity.text.slice(1, entity.text.size - 1)
    var code = Int(self["entities"][name].number ?? 0)
    if name.has("^#") {
      code = (name.has("^#[xX]") ? Int(name.slice(2), radix: 16) : Int(name.slice(1))) ?? 0
    }
    let character = Unicode.Scalar(UInt32(code)).map { String($0) } ?? ""
    if has("readable", character) { return Masked(text: character) }
    return Masked.one(Masked.span, entity.text, entity.text)
  }
}
