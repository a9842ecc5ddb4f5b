/// Whether an output has the amounts of its source, and no others.
struct AmountCheck {
  let source: Language
  let target: Language

  var knowsBoth: Bool { source["spelled"].isTrue && target["spelled"].isTrue }

  func compare(_ request: String, _ output: String) -> (lost: [Amount], invented: [Amount]) {
    guard source.has("number_hint", source.fold(request))
      || target.has("number_hint", target.fold(output))
    else { return ([], []) }
    var given = firmFirst(target.amounts(in: output))
    var lost: [Amount] = []
    for amount in firmFirst(source.amounts(in: request)) {
      if let index = given.firstIndex(where: { agree(amount, $0) }) {
        given.remove(at: index)
      } else if amount.isFirm && (amount.hasDigits || target["spelled"].isTrue) {
        // Where a language's words for numbers are not known, any word may be the missing one.
        // A name may keep the word itself: Four Seasons.
        let word = source.fold(request).slice(amount.start, amount.end)
        if amount.hasDigits || target.fold(output).place(of: word) < 0 { lost.append(amount) }
      }
    }
    return (lost, given.filter { $0.isFirm && source["spelled"].isTrue })
  }

  private func firmFirst(_ amounts: [Amount]) -> [Amount] {
    amounts.filter { $0.isFirm } + amounts.filter { !$0.isFirm }
  }

  private func agree(_ wanted: Amount, _ given: Amount) -> Bool {
    for one in wanted.readings where given.readings.contains(where: { isSame(one, $0) }) {
      return true
    }
    if knowsBoth || !(wanted.readings[0].unit.isEmpty || given.readings[0].unit.isEmpty) {
      return false
    }
    return values(wanted).contains { one in values(given).contains { isClose(one, $0) } }
  }

  /// All that it may come to in a language whose units and scales are not known.
  private func values(_ amount: Amount) -> [Double] {
    let bare = amount.value / amount.factor
    return [amount.readings[0].value < 0 ? -bare : bare] + amount.readings.map(\.value)
  }

  private func isSame(_ a: Amount.Reading, _ b: Amount.Reading) -> Bool {
    if a.unit == b.unit { return isClose(a.value, b.value) }
    if !Set([a.unit, b.unit]).isDisjoint(with: ["", "other"]) {
      return source.isOptional(a.unit) && source.isOptional(b.unit) && isClose(a.value, b.value)
    }
    let (one, other) = (source["unit_sizes"][a.unit], source["unit_sizes"][b.unit])
    guard let size = one[1].number, let otherSize = other[1].number else { return false }
    return one[0].text == other[0].text && isClose(a.value * size, b.value * otherSize)
  }

  private func isClose(_ a: Double, _ b: Double) -> Bool {
    let tolerance: Double = 1e-15 * (abs(a) + abs(b))
    return abs(a - b) <= tolerance
  }
}
