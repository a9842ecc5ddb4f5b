import Foundation

public struct ModelError: LocalizedError {
  public let errorDescription: String?

  public init(_ message: String) { errorDescription = message }
}
