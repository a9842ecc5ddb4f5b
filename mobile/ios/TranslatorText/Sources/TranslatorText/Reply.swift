import Foundation

/// What a model's `translate` signature gives for one sentence.
public struct Reply: Sendable {
  static let sourceTooLong: Int32 = 1
  static let outputCapped: Int32 = 2

  public var target: String
  public var score: Float
  public var status: Int32
}

extension Reply {
  /// From the bytes of the three output tensors.
  public init(target: Data, score: Data, status: Data) {
    let wide = target.withUnsafeBytes { Array($0.bindMemory(to: Int32.self)) }
    let bytes = wide.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }
    self.target = String(decoding: bytes, as: UTF8.self)
    self.score = score.withUnsafeBytes { $0.loadUnaligned(as: Float.self) }
    self.status = status.withUnsafeBytes { $0.loadUnaligned(as: Int32.self) }
  }
}

/// The bytes of the `source` tensor: one UTF-8 byte in each of `size` int32s, then zeros.
public func packSource(_ text: String, size: Int) throws -> Data {
  let bytes = text.utf8.map { Int32($0) }
  guard bytes.count <= size else { throw ModelError("\(bytes.count) bytes do not fit in \(size)") }
  return (bytes + repeatElement(0, count: size - bytes.count)).withUnsafeBytes { Data($0) }
}
