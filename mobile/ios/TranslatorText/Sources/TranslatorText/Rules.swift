import Foundation

/// The rules.json that every host shares. The types here follow the modules of tfs2s/document.
public struct Rules: Sendable {
  private let all: JSON

  public static func read(from json: Data) throws -> Rules {
    Rules(all: try JSONDecoder().decode(JSON.self, from: json))
  }

  public func note(for flag: String) -> String {
    all["notes"][flag].isNull ? flag : all["notes"][flag].text
  }

  /// What a model is fit for, and what not. One that has no notes gets a general caution.
  public func limits(of model: Description) -> String {
    let notes = model.notes ?? ""
    return notes.isEmpty ? all["general_limits"].text : notes
  }

  /// The flags that tell of a fault, the gravest first.
  var gravity: [String] { all["gravity"].texts }

  func language(_ tag: String, usesSpaces: Bool = true) -> Language {
    let own = all["languages"][tag.replaced("[-_].*").lowercased()].table
    let spacing = all["spacing"][usesSpaces ? "spaced" : "unspaced"].table
    return Language(values: all["common"].table.merging(own) { $1 }.merging(spacing) { $1 })
  }
}

/// The rules of one language, by name.
struct Language {
  let values: [String: JSON]

  subscript(name: String) -> JSON { values[name] ?? .null }

  func has(_ name: String, _ text: String) -> Bool { text.has(self[name].text) }
  func first(_ name: String, _ text: String) -> Match? { text.match(self[name].text) }
  func all(_ name: String, _ text: String) -> [Match] { text.matches(self[name].text) }
  func without(_ name: String, _ text: String) -> String { text.replaced(self[name].text) }

  func rewrite(_ name: String, _ text: String) -> String {
    self[name].list.reduce(text) { $0.replaced($1[0].text, with: $1[1].text) }
  }

  /// In the forms that the rules for words and amounts are written in, one character for one.
  func fold(_ text: String, by table: String = "folds") -> String {
    let folds = self[table].table
    return text.unicodeScalars.map { folds[String($0)]?.text ?? String($0) }.joined()
  }

  func isOptional(_ unit: String) -> Bool {
    unit.isEmpty || self["optional_units"].texts.contains(unit)
  }
}

/// A value that is absent, or of another type, reads as empty.
enum JSON: Decodable, Sendable {
  case null
  case bool(Bool)
  case double(Double)
  case string(String)
  case array([JSON])
  case object([String: JSON])

  init(from decoder: Decoder) throws {
    let value = try decoder.singleValueContainer()
    if value.decodeNil() {
      self = .null
    } else if let each = try? value.decode(String.self) {
      self = .string(each)
    } else if let each = try? value.decode(Bool.self) {
      self = .bool(each)
    } else if let each = try? value.decode(Double.self) {
      self = .double(each)
    } else if let each = try? value.decode([JSON].self) {
      self = .array(each)
    } else {
      self = .object(try value.decode([String: JSON].self))
    }
  }

  var isNull: Bool { if case .null = self { return true } else { return false } }
  var isTrue: Bool { if case .bool(let each) = self { return each } else { return false } }
  var number: Double? { if case .double(let each) = self { return each } else { return nil } }
  var text: String { if case .string(let each) = self { return each } else { return "" } }
  var list: [JSON] { if case .array(let each) = self { return each } else { return [] } }
  var table: [String: JSON] { if case .object(let each) = self { return each } else { return [:] } }
  var texts: [String] { list.map(\.text) }

  subscript(key: String) -> JSON { table[key] ?? .null }
  subscript(index: Int) -> JSON { list.indices.contains(index) ? list[index] : .null }
}
