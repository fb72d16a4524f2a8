import FSMAnalysis
import FSMLanguage
import FSMModel
import Foundation

/// Makes a subject's name fit to be a file's.
package enum FileName {
  /// The name itself where that is harmless. Otherwise what is harmless of it, with a hash that keeps it unique.
  package static func safe(_ name: String) -> String {
    let kept = String(
      name.unicodeScalars.map {
        Spelling.continuesName($0) || $0 == "-" || $0 == " " ? Character($0) : "_"
      }.prefix(50))
    let isPlain: Bool =
      kept == name && kept.first.map { $0 != "-" && $0 != " " } == true && kept.utf8.count <= 150
    return isPlain
      ? name
      : String(kept.drop { "-_ ".contains($0) }.prefix(30)) + "_" + Fingerprint.of(name).prefix(8)
  }
}
