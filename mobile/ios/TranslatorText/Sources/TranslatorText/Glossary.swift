import Foundation

/// Fixed translations of terms and of whole sentences. `tfs2s export` has checked the entries.
public struct Glossary {
  struct Term {
    let start: Int
    let end: Int
    let translation: String
  }

  struct Phrase {
    let body: String
    let stop: String
    let translation: String
  }

  private let rules: Language
  private var translations: [String: String] = [:]
  private var shouted: [String: String] = [:]
  // By a term's first 1, 2, 4, 8 ... characters, which few terms share.
  private var lengths: [String: Set<Int>] = [:]
  private var phrases: [String: [Phrase]] = [:]
  private var openings: Set<String> = []

  var isEmpty: Bool { translations.isEmpty }

  /// With room for other spacing.
  var longest: Int { 2 * Int(rules["longest_entry"].number ?? 0) }

  /// That of a .tflite, which may be empty. A large one takes a while: read it once.
  public static func read(from content: Data, rules: Rules) throws -> Glossary {
    let json = try Metadata(content: content).entry(named: "tfs2s.glossary") ?? Data("[]".utf8)
    return Glossary(pairs: try JSONDecoder().decode([[String]].self, from: json), rules: rules)
  }

  init(pairs: [[String]], rules all: Rules) {
    rules = all.language("")
    for pair in pairs where pair.count == 2 {
      let term = folded(pair[0])
      add(term, pair[1])
    }
  }

  func find(_ text: String) -> [Term] {
    let plain = folded(text)
    let (lower, size) = (plain.lowercased(), plain.size)
    var found: [Term] = []
    for start in 0..<size where start >= (found.last?.end ?? 0) && !isInsideWord(plain, start) {
      for end in ends(lower, start) where !isInsideWord(plain, end) {
        guard let translation = term(plain.slice(start, end)) else { continue }
        found.append(Term(start: start, end: end, translation: translation))
        break
      }
    }
    return found
  }

  /// The entry that is this whole text, and of several the one that is most like it.
  func phrase(_ text: String) -> Phrase? {
    let plain = folded(text)
    let body = withoutStop(plain)
    let stop = plain.slice(body.size)
    func likeness(_ each: Phrase) -> Int {
      (each.stop == stop ? 2 : 0) + (each.body == body ? 1 : 0)
    }
    // A statement is no translation of the question that has the same words.
    let fitting = (phrases[key(body)] ?? []).filter { each in
      each.stop.isEmpty || rules.has("asking", each.stop) || !rules.has("asking", stop)
    }
    let most = fitting.map(likeness).max()
    return fitting.first { likeness($0) == most }
  }

  /// Whether an entry starts with these sentences, and has more.
  func goesOn(from text: String) -> Bool { openings.contains(key(withoutStop(folded(text)))) }

  func withoutStop(_ text: String) -> String { rules.without("phrase_stop", text) }

  private func term(_ written: String) -> String? {
    translations[written] ?? translations[written.lowercased()] ?? shouted[written]
  }

  /// Where a term that starts here may end, the farthest first.
  private func ends(_ lower: String, _ start: Int) -> [Int] {
    let room = min(lower.size - start, longest)
    var found: [Int] = []
    var size = 1
    while size <= room {
      found.append(contentsOf: lengths[lower.slice(start, start + size)] ?? [])
      size *= 2
    }
    return found.filter { $0 <= room }.map { start + $0 }.sorted(by: >)
  }

  private mutating func add(_ term: String, _ translation: String) {
    let (lower, upper, body) = (term.lowercased(), term.uppercased(), withoutStop(term))
    translations[term] = translation
    if term != lower && shouted[upper] == nil { shouted[upper] = translation }
    let power = Int.bitWidth - 1 - term.size.leadingZeroBitCount
    lengths[lower.slice(0, 1 << power), default: []].insert(term.size)
    let loose = key(body)
    if loose.isEmpty || rules.has("abbreviation", term) { return }
    let entry = Phrase(body: body, stop: term.slice(body.size), translation: translation)
    phrases[loose, default: []].append(entry)
    for stop in rules.all("inner_stop", loose) { openings.insert(loose.slice(0, stop.start)) }
  }

  private func key(_ body: String) -> String {
    rules.rewrite("phrase_key", body.precomposedStringWithCompatibilityMapping.lowercased())
  }

  private func folded(_ text: String) -> String { rules.fold(text, by: "entry_folds") }

  private func isInsideWord(_ text: String, _ index: Int) -> Bool {
    [text.slice(index - 1, index), text.slice(index, index + 1)].allSatisfy { unit in
      unit.has("[\\p{L}\\p{N}]") && !rules.has("unspaced", unit)
    }
  }
}
