import FSMModel

extension Finding {
  /// The first line, in the form that Xcode and editors link.
  package var headline: String {
    Spelling.printable("\(place): \(severity): \(message) [\(code.rawValue)]")
  }

  /// The headline with its evidence.
  package var text: String {
    guard !detail.isEmpty else { return headline }
    return ([headline, ""] + detailLines).joined(separator: "\n")
  }

  /// Its position, or the program's name if it is about no file.
  var place: String { position?.description ?? "fsmcheck" }

  /// The evidence, set in under the headline.
  var detailLines: [String] {
    detail.map { $0.isEmpty ? "" : "  " + $0.asOneLine }
  }
}

extension SourcePosition {
  var fileAndLine: String { "\(file):\(line)" }
}
