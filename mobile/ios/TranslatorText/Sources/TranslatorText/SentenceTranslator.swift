import Foundation

/// Translating one sentence: whole if that works, and else in parts.
struct SentenceTranslator {
  private static let bearable: Set<String> = ["copied", "split", "omitted"]
  private static let breakdowns: Set<String> = ["capped", "looped", "untranslated"]

  let description: Description
  let gravity: [String]
  let attempts: Attempts
  private var source: Language { attempts.judge.amounts.source }
  private var target: Language { attempts.judge.amounts.target }

  /// A line for a model whose task is not translation.
  func asWritten(_ line: String) throws -> Segment {
    let reply = try attempts.ask(line, isWide: false)[0]
    let output = attempts.judge.tidy(reply)
    let fault = reply.status == Reply.sourceTooLong ? "too_long" : "untranslated"
    return segment(line, output.text.isEmpty ? Candidate(text: line, faults: [fault]) : output)
  }

  /// Sentences that follow one another, spaced as the target language spaces them.
  func translateAll(_ text: Masked) throws -> [Segment] {
    try target.joined(text.cut(source.sentenceCuts(text.text)).map { try wrapped($0) })
  }

  private func wrapped(_ untrimmed: Masked) throws -> [Segment] {
    let sentence = untrimmed.with(untrimmed.text.trimmed)
    guard sentence.text.hasLetters || sentence.text.has(Masked.phrase) else {
      let flag = sentence.text.has(Masked.foreign) ? "foreign" : "copied"
      return [segment(sentence.source, Candidate(text: sentence.target, faults: [flag]))]
    }
    let parts = source.unwrap(sentence)
    var segments = try translate(parts[1].replace(source["compound"].text, by: compound))
    segments.insert(.layout(target.wrapping(parts[0], isOpening: true)), at: 0)
    segments.append(.layout(target.wrapping(parts[2], isOpening: false)))
    return segments.filter { !$0.isLayout || !$0.text.isEmpty }
  }

  private func compound(_ spans: Masked) -> Masked {
    let parts = spans.cut([1])
    let rest =
      parts[0].spans.isEmpty ? target.wrapping(parts[1], isOpening: false) : parts[1].target
    return Masked.one(Masked.span, spans.source, target.wrapping(parts[0], isOpening: true) + rest)
  }

  private func translate(_ sentence: Masked) throws -> [Segment] {
    let (text, written) = (sentence.text, sentence.source)
    if text.has(Masked.phrase) && !text.hasLetters {
      let phrase = sentence.with(target.rewrite("stop_forms", text)).target
      return [segment(written, Candidate(text: phrase, faults: ["copied"]))]
    }
    if source.isForeign(written) {
      return [segment(written, Candidate(text: written, faults: ["foreign"]))]
    }
    var cuts = source.cutsAtLoneMarks(text)
    let size = bytes("clause_cut")
    if cuts.isEmpty && (text.utf8.count > size || sentence.spans.count > Masked.slots.count) {
      cuts = source.clauseCuts(text, size: size, limit: bytes("word_cut"))
    }
    if !cuts.isEmpty { return try inClauses(sentence.cut(cuts)) }

    let best = try attempts.translate(sentence.with(source.unshouted(text)))
    let brokeDown = !Self.breakdowns.isDisjoint(with: best.faults)
    if !Self.bearable.isSuperset(of: best.faults),
      let cut = source.middleCut(text, anywhere: brokeDown)
    {
      let halves = try inClauses(sentence.cut([cut]))
      if brokeDown || Self.bearable.isSuperset(of: halves.flatMap(\.flags)) { return halves }
    }
    return [segment(written, best)]
  }

  private func bytes(_ rule: String) -> Int {
    let familiar = Double(description.familiarSourceBytes) * (source[rule].number ?? 1)
    return min(Int(familiar.rounded(.up)), description.maxSourceBytes)
  }

  private func inClauses(_ pieces: [Masked]) throws -> [Segment] {
    let clauses = pieces.map { $0.with($0.text.trimmed) }.filter { !$0.text.isEmpty }
    let groups = try clauses.indices.map { index in
      try clause(clauses[index], isFirst: index == 0, isLast: index == clauses.count - 1)
    }
    return target.joined(groups)
  }

  private func clause(_ whole: Masked, isFirst: Bool, isLast: Bool) throws -> [Segment] {
    var body = source.without("clause_ending", whole.text)
    if isLast || body.isEmpty { body = whole.text }
    var ending = target.wrapping(Masked(text: whole.text.slice(body.size)), isOpening: false)
    var segments = try wrapped(whole.with(body))
    let places = segments.indices.filter { !segments[$0].isLayout }
    for place in places {
      var each = segments[place]
      let isTranslated = !each.flags.contains("copied") && !each.flags.contains("foreign")
      if isTranslated && !isFirst && place == places.first {
        each.text = target.continuing(each.text)
      }
      if isTranslated && !isLast && place == places.last {
        each.text = target.without("clause_stop", each.text)
        if target.has("question", each.text) { ending = "" }
      }
      each.flags = ["split"] + each.flags.filter { $0 != "split" }
      segments[place] = each
    }
    segments[segments.count - 1].source += whole.text.slice(body.size)
    segments[segments.count - 1].text += ending
    return segments
  }

  private func segment(_ written: String, _ output: Candidate) -> Segment {
    let likelihood: Double = exp(min(output.score, 0)) * (1 - output.omission)
    let confidence = Self.bearable.isSuperset(of: output.faults) ? likelihood : 0
    let length = Double(source.all("word_or_character", output.text).count)
    let stretch: Double = max(length / (source["doubtful_length"].number ?? 1), 1)
    let bar: Double = pow(source["doubtful_below"].number ?? 0, stretch.squareRoot())
    let doubt: String? = confidence < bar ? "doubtful" : nil
    let flag = gravity.first(where: { output.faults.contains($0) }) ?? doubt
    return Segment(
      source: written, text: output.text, confidence: confidence, flags: output.faults, flag: flag)
  }
}
