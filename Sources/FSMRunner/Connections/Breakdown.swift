import FSMModel

/// An implementation's failure to answer at all.
struct Breakdown: Error {
  enum Kind {
    case died, threw, hung
  }

  var kind: Kind
  var cause: String
  var log: [String]

  var code: Finding.Code { kind == .hung ? .timeout : .crash }

  /// The line in which a Swift trap or another language's exception says what happened.
  var lastWords: String? {
    if kind == .threw { return cause }
    let marks: [String] = ["Fatal error", "Precondition failed", "Assertion failed", "panicked"]
    return kind == .hung
      ? nil : log.last { line in marks.contains { line.firstRange(of: $0) != nil } } ?? log.last
  }

  /// What tells one crash from another: where it trapped, or failing that what it said on which event.
  func site(on event: String) -> String {
    guard let words = lastWords, kind == .died,
      let end = words.firstRange(of: ": Fatal error") ?? words.firstRange(of: ": Precondition")
    else {
      return "\(kind) \(event)"
    }
    return String(words[..<end.lowerBound])
  }

  /// What happened, to follow the subject's name and come before "on 'event'".
  func sentence(_ occasion: String) -> String {
    let words: String = lastWords.map { ": " + Spelling.clipped($0, to: 300) } ?? ""
    return switch kind {
    case .died: "crashed \(occasion) (it \(cause))\(words)"
    case .threw: "threw \(occasion)\(words)"
    case .hung: "gave no answer within \(cause) \(occasion)"
    }
  }

  var summary: String { kind == .died ? "crashed" : kind == .threw ? "threw" : "no answer" }
}
