/// A place in the source, and what the target writes for it.
struct Conversion {
  let start: Int
  let end: Int
  let target: String
}

/// Takes amounts out of the model's hands, by writing them as the target language does.
extension AmountCheck {
  /// The ways to do it: the numerals, then whole phrases.
  func conversions(_ request: String, lost: [Amount]) -> [[Conversion]] {
    guard knowsBoth, !lost.isEmpty else { return [] }
    let cardinals = lost.filter { !$0.isOrdinal }
    let numerals = cardinals.map { amount -> Conversion in
      let written = request.slice(amount.start, amount.end)
      let isCopied = source["point"].text == target["point"].text && written.has("^[0-9.,]*$")
      return Conversion(
        start: amount.start, end: amount.end, target: isCopied ? written : number(amount.value))
    }
    let phrases = moments(request) + zip(cardinals, numerals).map { phrase($0.0, $0.1) }
    return [numerals, phrases.sorted { ($0.start, $1.end) < ($1.start, $0.end) }]
  }

  private func phrase(_ amount: Amount, _ numeral: Conversion) -> Conversion {
    let reading = amount.readings[0]
    let form = reading.unit.isEmpty ? "#" : target["unit_forms"][reading.unit].text
    let isLonger = amount.phraseStart < amount.start || amount.phraseEnd > amount.end
    // An optional unit may be part of a longer phrase, as in "5 years old".
    let isWhole = reading.value < 0 || !source.isOptional(reading.unit)
    guard !form.isEmpty, amount.readings.count == 1, isLonger, isWhole else { return numeral }
    let written = (reading.value < 0 ? "-" : "") + form.replacedEach("#") { _ in numeral.target }
    return Conversion(start: amount.phraseStart, end: amount.phraseEnd, target: written)
  }

  /// 2900万 is 29 million: the digits must change for the value to stay.
  private func number(_ value: Double) -> String {
    let large = target["large"].list.first { each in
      let scale = each[0].number ?? 1
      return value >= scale && value.truncatingRemainder(dividingBy: scale / 1000) == 0
    }
    let scaled = value / (large?[0].number ?? 1)
    let whole = min(scaled + 5e-7, 9e18).rounded(.down)
    let millionths = Int(min(max((scaled - whole) * 1e6, 0), 999_999).rounded())
    let fraction = String(1_000_000 + millionths).slice(1).replaced("0+$")
    let group = whole >= 10000 ? target["group"].text : ""
    let digits = String(Int64(whole)).replaced("([0-9])(?=(?:[0-9]{3})+$)", with: "$1" + group)
    let decimals = fraction.isEmpty ? "" : target["point"].text + fraction
    return digits + decimals + (large?[1].text ?? "")
  }

  private func moments(_ request: String) -> [Conversion] {
    let amounts = source.amounts(in: request)
    var found: [Conversion] = []
    for rule in source["moments"].list {
      for match in source.fold(request).matches(rule[0].text) {
        let inside = amounts.filter { (match.start..<match.end).contains($0.start) }
        guard inside.count == rule[1].text.size, let written = moment(rule[1].text, inside) else {
          continue
        }
        found.append(Conversion(start: match.start, end: match.end, target: written))
      }
    }
    return found
  }

  /// A date or time, from one amount for each of its fields: y, M, d, H or m.
  private func moment(_ fields: String, _ amounts: [Amount]) -> String? {
    var text = target["moment_forms"][String(fields.sorted())].text
    for (field, amount) in zip(fields.map { String($0) }, amounts) {
      let (value, names) = (Int(amount.readings[0].value), target["field_names"][field].texts)
      guard !text.isEmpty, value >= 0, names.isEmpty || value < names.count else { return nil }
      text = text.replaced("\\{\(field)\\}", with: names.isEmpty ? String(value) : names[value])
      if field == "H" {
        text = text.replaced("\\{a\\}", with: target["field_names"]["a"][value].text)
      }
    }
    return text
  }
}
