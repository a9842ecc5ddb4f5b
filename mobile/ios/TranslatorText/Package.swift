// swift-tools-version: 5.9
import PackageDescription

// Needs only Foundation, so `swift test` runs on macOS and Linux too.
let package = Package(
  name: "TranslatorText",
  platforms: [.iOS(.v16), .macOS(.v13)],
  products: [.library(name: "TranslatorText", targets: ["TranslatorText"])],
  targets: [
    .target(name: "TranslatorText"),
    .testTarget(name: "TranslatorTextTests", dependencies: ["TranslatorText"]),
  ]
)
