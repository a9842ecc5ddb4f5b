/// Spaces and punctuation, as the target language sets them.
extension Language {
  /// Sentences or clauses, with a space between them where one belongs.
  func joined(_ groups: [[Segment]]) -> [Segment] {
    zip([[Segment]()] + groups, groups).flatMap { left, right -> [Segment] in
      // A closing tag says nothing of how the words before it end.
      let isTag = left.count > 1 && has("closing_mark", left[left.count - 1].text)
      let before = left.dropLast(isTag ? 1 : 0).last?.text ?? ""
      let window = "\(before.tail(1))⟧\(right[0].text.slice(0, 1))"
      return has("between_sentences", window) ? [Segment.layout(" ")] + right : right
    }
  }

  /// Puts the spans in, with paired marks tight around their words.
  func fill(_ output: Masked) -> String {
    let marked = output.text.has(Masked.open) ? rewrite("around_marks", output.text) : output.text
    let marks = marked.matches(Masked.mark)
    let ends = marks.map(\.start) + [marked.size]
    var text = marked.slice(0, ends[0])
    for (index, mark) in marks.enumerated() {
      let (span, gap) = (output.spans[index].target, marked.slice(mark.end, ends[index + 1]))
      text = mark.text == Masked.span ? attach(attach(text, span), gap) : text + span + gap
    }
    return text
  }

  /// Joins two texts so that neither runs into the other.
  func attach(_ left: String, _ right: String) -> String {
    let window = "\(left.tail(200))⟧\(right.slice(0, 2))"
    if has("together", window) { return left.trimmedEnd + right.trimmedStart }
    return has("apart", window) ? "\(left) \(right)" : left + right
  }

  /// Adds spans at the end, but before the final stop.
  func append(_ output: String, _ spans: [String]) -> String {
    let body = without("final_stop", output)
    return ([body] + spans).joined(separator: " ").trimmedStart + output.slice(body.size)
  }

  /// Quotes and brackets of the source, for the target.
  func wrapping(_ marks: Masked, isOpening: Bool) -> String {
    let text = marks.text.unicodeScalars.map { mark -> String in
      guard let forms = self["punctuation"].table[String(mark)]?.text else { return String(mark) }
      return isOpening ? forms.slice(0, 1) : forms.slice(1)
    }
    return marks.with(text.joined()).target
  }

  /// What the model wrote as a sentence, as a clause after the first.
  func continuing(_ output: String) -> String {
    has("clause_start", output) ? output.slice(0, 1).lowercased() + output.slice(1) : output
  }
}
