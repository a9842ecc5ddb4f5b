import Foundation

/// The metadata table of a .tflite.
struct Metadata {
  let content: Data
  private let unreadable = ModelError("The model is damaged, or was not exported by tfs2s")

  func entry(named name: String) throws -> Data? {
    // Where the schema puts these fields in their tables.
    let (modelBuffers, modelMetadata, entryName, entryBuffer, bufferData) = (12, 16, 4, 6, 4)
    let model = try follow(0)
    let entries = try field(model, modelMetadata)
    for index in try 0..<max(0, int(follow(entries))) {
      let entry = try element(entries, index)
      guard try vector(field(entry, entryName)) == Data(name.utf8) else { continue }
      let buffer = try element(field(model, modelBuffers), int(field(entry, entryBuffer)))
      return try vector(field(buffer, bufferData))
    }
    return nil
  }

  private func bytes(_ at: Int, _ count: Int) throws -> Data {
    guard at >= 0, count >= 0, at + count <= content.count else { throw unreadable }
    return Data(content.dropFirst(at).prefix(count))
  }

  private func int(_ at: Int) throws -> Int {
    try bytes(at, 4).withUnsafeBytes { Int($0.loadUnaligned(as: Int32.self)) }
  }

  private func follow(_ at: Int) throws -> Int { try at + int(at) }

  private func vector(_ at: Int) throws -> Data { try bytes(follow(at) + 4, int(follow(at))) }

  private func element(_ at: Int, _ index: Int) throws -> Int {
    try follow(follow(at) + 4 + 4 * index)
  }

  private func field(_ table: Int, _ slot: Int) throws -> Int {
    let layout = try table - int(table)
    let offset = try slot < int(layout) & 0xffff ? int(layout + slot) & 0xffff : 0
    guard offset > 0 else { throw unreadable }
    return table + offset
  }
}
