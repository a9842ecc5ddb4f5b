import SwiftUI
import TranslatorUI

@main
struct TranslateApp: App {
  var body: some Scene { WindowGroup { TranslatorView() } }
}
