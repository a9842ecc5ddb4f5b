// swift-tools-version: 5.9
import PackageDescription

let package = Package(
  name: "TranslatorUI",
  platforms: [.iOS(.v16)],
  products: [.library(name: "TranslatorUI", targets: ["TranslatorUI"])],
  dependencies: [
    .package(path: "TranslatorText"),
    .package(url: "https://github.com/google-ai-edge/LiteRT-Swift", from: "2.3.0"),
  ],
  targets: [
    .target(
      name: "TranslatorUI",
      dependencies: ["TranslatorText", .product(name: "TensorFlowLite", package: "LiteRT-Swift")],
      resources: [.copy("Assets")]  // written by prepare.sh
    ),
    .testTarget(name: "TranslatorUITests", dependencies: ["TranslatorUI"]),
  ]
)
