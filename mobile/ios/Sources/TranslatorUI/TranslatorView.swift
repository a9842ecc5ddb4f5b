import SwiftUI
import TranslatorText

/// Translates as one types, with the models that prepare.sh put in the package.
@MainActor
public struct TranslatorView: View {
  private struct Request: Equatable {
    var model = 0
    var text = ""
  }

  @State private var models: [LiteRTModel] = []
  @State private var rules: Rules?
  @State private var request = Request()
  @State private var answered: Request?
  @State private var swapped: (from: Request, to: Request)?
  @State private var segments: [Segment] = []
  @State private var failure: String?

  public init() {}

  public var body: some View {
    Form {
      Section {
        Picker("Direction", selection: $request.model) {
          ForEach(models.indices, id: \.self) { Text(title(models[$0])).tag($0) }
        }
        Button(action: swapLanguages) { Label("Swap", systemImage: "arrow.left.arrow.right") }
          .disabled(reverse == nil)
      }
      Section {
        TextField("Type or paste text", text: $request.text, axis: .vertical).lineLimit(4...10)
      }
      Section {
        Text(translation).font(.title3).textSelection(.enabled)
        ForEach(Array(notes.enumerated()), id: \.offset) { note in
          Label(note.element, systemImage: "exclamationmark.triangle").font(.footnote)
        }
      } footer: {
        VStack(alignment: .leading, spacing: 8) {
          if let rules, let current {
            Text(rules.limits(of: current.description))
            Text(current.description.credit ?? "")
          }
        }
      }
    }
    .task(id: request) { await translate(request) }
  }

  private var current: LiteRTModel? { models.isEmpty ? nil : models[request.model] }

  private var reverse: Int? {
    guard let current else { return nil }
    return models.firstIndex { $0.description.reverses(current.description) }
  }

  private var translation: AttributedString {
    segments.reduce(into: AttributedString()) { whole, segment in
      var part = AttributedString(segment.text)
      if segment.flag != nil { part.swiftUI.underlineStyle = .init(pattern: .dot, color: .orange) }
      whole.append(part)
    }
  }

  private var notes: [String] {
    if let failure { return [failure] }
    return segments.compactMap { segment -> String? in
      guard let flag = segment.flag, let rules else { return nil }
      return "“\(segment.source)”\n\(rules.note(for: flag))"
    }
  }

  private func title(_ model: LiteRTModel) -> String {
    let tags = [model.description.sourceLanguage, model.description.targetLanguage]
    let names = tags.compactMap { Locale.current.localizedString(forIdentifier: $0) }
    return names.count == 2 && !tags.contains("") ? names.joined(separator: " → ") : model.name
  }

  private func swapLanguages() {
    guard let reverse else { return }
    // Swapping back restores the user's text, and only a finished translation may replace it.
    if let swapped, swapped.to == request {
      (request, self.swapped) = (swapped.from, nil)
      return
    }
    let text = answered == request ? segments.map(\.text).joined() : request.text
    let next = Request(model: reverse, text: text)
    swapped = (from: request, to: next)
    request = next
  }

  private func translate(_ request: Request) async {
    do {
      if rules == nil { (rules, models) = try (Assets.rules(), Assets.models()) }
      guard let rules, let current else { return }
      try await Task.sleep(for: .milliseconds(100))  // a further keystroke cancels this task
      let result = try await current.translate(request.text, rules: rules)
      try Task.checkCancellation()
      (segments, answered, failure) = (result, request, nil)
    } catch is CancellationError {
      return
    } catch {
      (segments, answered, failure) = ([], nil, "Cannot translate: \(error.localizedDescription)")
    }
  }
}
