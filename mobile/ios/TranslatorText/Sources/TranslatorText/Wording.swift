/// Looking at a sentence's words before the model does.
extension Language {
  /// Whether another language outweighs this one in frequent words.
  func isForeign(_ text: String) -> Bool {
    let words = all("word", fold(text)).map(\.text)
    let (foreign, own) = (Set(self["foreign_words"].texts), Set(self["own_words"].texts))
    return words.filter { foreign.contains($0) }.count > words.filter { own.contains($0) }.count
  }

  /// A model reads ALL CAPS as lower case, which would make "us" of THE US.
  func unshouted(_ text: String) -> String {
    if text.has("\\p{Ll}") || !has("acronym", text) { return text }
    var quiet = fold(text)
    for acronym in all("acronym", text) {
      quiet = quiet.slice(0, acronym.start) + acronym.text + quiet.slice(acronym.end)
    }
    return text.slice(0, 1) + quiet.slice(1)
  }
}
