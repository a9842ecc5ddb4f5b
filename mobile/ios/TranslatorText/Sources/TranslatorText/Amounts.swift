import Foundation

/// A numeral in a text, and what it may mean there.
struct Amount {
  struct Reading {
    var value: Double
    let unit: String  // "" if none is written
  }

  var start = 0, end = 0
  var phraseStart = 0, phraseEnd = 0  // with its sign and unit
  var value = 0.0  // of the numeral alone
  var factor = 1.0  // of its last word, in "3 million"
  var readings: [Reading] = []
  var isFirm = false  // else it may be no amount at all, like the "one" of "no one"
  var hasDigits = false, isOrdinal = false

  fileprivate mutating func share(_ unit: String) {
    if readings[0].unit.isEmpty { readings.append(Reading(value: readings[0].value, unit: unit)) }
  }
}

/// Reading the amounts of a text by value, in digits or in words.
extension Language {
  func amounts(in text: String) -> [Amount] {
    let folded = fold(text)
    var amounts: [Amount] = []
    for match in all("numeral", folded) {
      let isCapital = text.slice(match.start, match.start + 1).has("[A-Z]")
      var high = read(folded, match, isCapital: isCapital)
      if high.readings.isEmpty { continue }
      // In "3 to 5 million dollars", the 3 shares the scale and the unit.
      if var low = amounts.last, has("range", folded.slice(low.end, min(high.start, low.end + 9))) {
        if low.factor == 1 && low.value * high.factor < high.value {
          low.value *= high.factor
          for index in low.readings.indices { low.readings[index].value *= high.factor }
        }
        low.share(high.readings[0].unit)
        high.share(low.readings[0].unit)
        amounts[amounts.count - 1] = low
      }
      amounts.append(high)
    }
    return amounts
  }

  private func read(_ text: String, _ match: Match, isCapital: Bool) -> Amount {
    let reach = 40  // what a rule sees on each side of a numeral
    let numeral = match.text
    var amount = evaluate(numeral)
    (amount.start, amount.end) = (match.start, match.end)
    let (origin, after) = (max(match.start - reach, 0), text.slice(match.end, match.end + reach))
    let shown = isCapital ? numeral.slice(0, 1).uppercased() + numeral.slice(1) : numeral
    let window = "\(text.slice(origin, match.start))⟦\(shown)⟧\(after)"

    var (units, length) = unit(after: after)
    amount.phraseStart = match.start
    if let prefix = first("unit_prefix", window) {
      (units, length) = (self["units"][prefix.group(1)].texts, 0)
      amount.phraseStart = origin + prefix.start
    }
    amount.phraseEnd = match.end + length
    var sign = 1.0
    if let negative = first("negative", window) {
      sign = -1
      amount.phraseStart = min(amount.phraseStart, origin + negative.start)
      amount.phraseEnd = max(amount.phraseEnd, origin + negative.end - 2)
    }

    for context in self["contexts"].list {
      let within = context["within"].list.compactMap(\.number)
      guard (within[0]...within[1]).contains(amount.value), window.has(context["when"].text) else {
        continue
      }
      var found: [Amount.Reading] = []
      for form in context["readings"].list {
        let (times, plus) = (form[1].number ?? 1, form[2].number ?? 0)
        let value: Double = sign * (amount.value * times + plus)
        let named = form[0].text == "*" ? units : [form[0].text]
        found += named.map { Amount.Reading(value: value, unit: $0) }
      }
      amount.readings = context["also"].isTrue ? amount.readings + found : found + amount.readings
      if context["also"].isTrue { continue }
      let needsUnit = !found.contains { isOptional($0.unit) }
      amount.isFirm = context["firm"].isNull ? needsUnit : context["firm"].isTrue
      break
    }
    (amount.hasDigits, amount.isOrdinal) = (numeral.has("[0-9]"), has("ordinal", window))
    return amount
  }

  private func unit(after text: String) -> ([String], Int) {
    let gap = first("unit_gap", text)?.end ?? 0
    for end in stride(from: min(gap + 24, text.size), to: gap, by: -1) {
      let units = self["units"][text.slice(gap, end).replaced("-", with: " ")].texts
      if !units.isEmpty && !has("inside_word", text.slice(end - 1, end + 1)) { return (units, end) }
    }
    return ([""], 0)
  }

  private func evaluate(_ numeral: String) -> Amount {
    var amount = Amount()
    var terms = [0.0]
    var place = 0.0  // after a point, what the last decimal was worth
    var previous: Double?  // the piece before, if that was a number
    let pieces = all("numeral_piece", numeral).map(\.text)
    for (index, piece) in pieces.enumerated() {
      let (isDigits, last) = (piece.has("[0-9]$"), terms.count - 1)
      let number = isDigits ? Double(rewrite("plain_digits", piece)) : self["values"][piece].number
      defer { previous = number }
      if let scale = self["scales"][piece].number {
        var smaller = previous == nil ? 0 : terms.removeLast()
        while let term = terms.last, term < scale { smaller += terms.removeLast() }
        terms.append(scale * (smaller == 0 ? 1 : smaller))
        (amount.factor, place) = (scale, 0)
        continue
      }
      guard let value = number else {
        place = self["points"].texts.contains(piece) ? 1 : 0  // else a word such as "and"
        continue
      }
      if place > 0 {
        place /= pow(10, Double(isDigits ? piece.size : 1))
        terms[last] += value * place
      } else if let before = previous {
        let isAdded = value > 0 && value < (before >= 20 ? 10 : 1)  // twenty-one; and a half
        let shift: Double = isAdded ? 1 : value >= 10 ? 100 : 10  // nineteen eighty, or 一九八八
        terms[last] = terms[last] * shift + value
      } else {
        let isShort =
          self["drops_last_scale"].isTrue && index == pieces.count - 1 && piece.size == 1
        terms.append(isShort && amount.factor >= 100 ? value * amount.factor / 10 : value)
      }
      amount.factor = 1
    }
    amount.value = Double(String(format: "%.15g", terms.reduce(0.0, +))) ?? 0
    return amount
  }
}
