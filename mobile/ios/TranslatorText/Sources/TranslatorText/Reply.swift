import Foundation

/// One output of a model for one sentence.
public struct Reply: Sendable {
  static let sourceTooLong: Int32 = 1
  static let outputCapped: Int32 = 2

  public var target: String
  public var score: Float
  public var status: Int32
  public var omission: Float = 0  // older files have no such output
}

extension Reply {
  /// The places of a beam that hold an output, from the bytes of a signature's output tensors.
  public static func all(target: Data, score: Data, status: Data, omission: Data?) -> [Reply] {
    let wide = target.withUnsafeBytes { Array($0.bindMemory(to: Int32.self)) }
    let (scores, omissions) = (floats(score), omission.map(floats))
    let code = status.withUnsafeBytes { $0.loadUnaligned(as: Int32.self) }
    let width = wide.count / scores.count
    return scores.indices.filter { $0 == 0 || scores[$0] > -5e29 }.map { index -> Reply in
      let row = wide.dropFirst(index * width).prefix(width)
      let bytes = row.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }
      return Reply(
        target: String(decoding: bytes, as: UTF8.self), score: scores[index], status: code,
        omission: omissions?[index] ?? 0)
    }
  }

  private static func floats(_ tensor: Data) -> [Float] {
    tensor.withUnsafeBytes { Array($0.bindMemory(to: Float.self)) }
  }
}

/// The bytes of the `source` tensor: one UTF-8 byte in each of `size` int32s, then zeros.
public func packSource(_ text: String, size: Int) throws -> Data {
  let bytes = text.utf8.map { Int32($0) }
  guard bytes.count <= size else { throw ModelError("\(bytes.count) bytes do not fit in \(size)") }
  return (bytes + repeatElement(0, count: size - bytes.count)).withUnsafeBytes { Data($0) }
}
