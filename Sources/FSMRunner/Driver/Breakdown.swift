import FSMModel

/// An implementation's failure to answer at all.
enum Breakdown {
  /// Its process ended, in the way that `ending` says.
  case died(ending: String, log: [String])
  case threw(String)
  case hung(seconds: Double, log: [String])
  /// Its adapter saw that it would never answer.
  case restless(String)

  enum Kind {
    case died, threw, hung
  }

  /// How Swift and Rust begin the line that explains a trap.
  private static let trapMarks: [String] = [
    "Fatal error", "Precondition failed", "Assertion failed", "panicked",
  ]
  /// What Swift puts after the file and line of a trap.
  private static let siteEndings: [String] = [": Fatal error", ": Precondition"]

  var kind: Kind {
    switch self {
    case .died: .died
    case .threw: .threw
    case .hung, .restless: .hung
    }
  }

  var code: Finding.Code { kind == .hung ? .timeout : .crash }

  /// The last lines that the adapter logged.
  var log: [String] {
    switch self {
    case .died(_, let log), .hung(_, let log): log
    case .threw, .restless: []
    }
  }

  /// The line in which the implementation says what happened.
  var explanation: String? {
    switch self {
    case .died(_, let log): log.last(where: Self.explainsTrap) ?? log.last
    case .threw(let cause), .restless(let cause): cause
    case .hung: nil
    }
  }

  /// The file and line at which Swift code trapped, where its log gives them.
  var trapSite: String? {
    guard kind == .died, let explanation else { return nil }
    let ending: Range<String.Index>? = Self.siteEndings.lazy
      .compactMap { explanation.firstRange(of: $0) }
      .first
    return ending.map { String(explanation[..<$0.lowerBound]) }
  }

  private static func explainsTrap(_ line: String) -> Bool {
    trapMarks.contains { line.firstRange(of: $0) != nil }
  }
}
