# XcodeGen turns this into Translate.xcodeproj.
name: Translate
packages:
  TranslatorUI:
    path: .
targets:
  Translate:
    type: application
    platform: iOS
    deploymentTarget: "16.0"
    sources: [App]
    dependencies:
      - package: TranslatorUI
    settings:
      GENERATE_INFOPLIST_FILE: YES
      INFOPLIST_KEY_CFBundleDisplayName: "Translate"
      INFOPLIST_KEY_UILaunchScreen_Generation: YES
      PRODUCT_BUNDLE_IDENTIFIER: "org.tfs2s.translate"
      CURRENT_PROJECT_VERSION: 1
      MARKETING_VERSION: "1.0"
