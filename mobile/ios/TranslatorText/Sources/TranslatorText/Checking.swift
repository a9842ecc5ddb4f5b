/// An output, mended as far as it can be, with the faults that it had.
struct Candidate {
  var text: String
  var faults: [String] = []
  var score = 0.0
  var omission = 0.0
  var lost: [Amount] = []

  var penalty: Int {
    faults.contains("untranslated") ? 100 : 2 * faults.count - (faults.contains("omitted") ? 1 : 0)
  }

  mutating func add(_ fault: String) {
    if !faults.contains(fault) { faults.append(fault) }
  }
}

/// Judging the model's outputs for one request.
struct Judge {
  let amounts: AmountCheck
  private var target: Language { amounts.target }

  func tidy(_ reply: Reply) -> Candidate {
    Candidate(
      text: reply.target.replaced(target["control"].text, with: " ").trimmed,
      faults: reply.status == Reply.outputCapped ? ["capped"] : [],
      score: Double(reply.score), omission: Double(reply.omission))
  }

  /// The candidate holds each slot of the request exactly once, and no other.
  func judge(_ request: String, _ reply: Reply, hidden: [(String, String)] = []) -> Candidate {
    var output = tidy(reply)
    // Filled before the check, since a 万 after a slot changes the number.
    for (slot, amount) in hidden {
      guard let found = output.text.match(slot) else { continue }
      let before = target.attach(output.text.slice(0, found.start), amount)
      output.text = target.attach(before, output.text.slice(found.end))
    }
    if isLooping(output.text, request) {
      output.text = target.rewrite("loops", output.text)
      output.add("looped")
    }
    let isEmpty = !output.text.hasLetters && !target.has("content", output.text)
    mendSlots(&output, Masked.marks(of: request))
    if isEmpty || output.text.isEmpty { return Candidate(text: request, faults: ["untranslated"]) }
    let (lost, invented) = amounts.compare(request, output.text)
    output.lost = lost
    if !lost.isEmpty || !invented.isEmpty { output.add("numbers") }
    if output.omission > (target["omitted_above"].number ?? 1) { output.add("omitted") }
    return output
  }

  private func isLooping(_ output: String, _ request: String) -> Bool {
    let words = output.split(separator: " ", omittingEmptySubsequences: false).map { String($0) }
    let units = words.count > 1 ? words : output.unicodeScalars.map { String($0) }
    if Set(units).count > units.count - 2 { return false }
    return target.rewrite("loops", output) != output && target.rewrite("loops", request) == request
  }

  /// A slot that was made up most likely stands where a lost one belongs.
  private func mendSlots(_ output: inout Candidate, _ slots: [String]) {
    let given = Masked.marks(of: output.text)
    var (lost, unused) = (slots.filter { !given.contains($0) }, Set(slots))
    if lost.isEmpty && given.count == slots.count { return }
    output.add(lost.isEmpty ? "invented" : "span_lost")
    let text = output.text.replacedEach(Masked.mark) { slot in
      unused.remove(slot) ?? (lost.isEmpty ? "" : lost.removeFirst())
    }
    output.text = target.append(text.replaced(" +", with: " ").trimmed, lost)
  }
}
