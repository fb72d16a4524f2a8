import FSMModel
import FSMRunner
import Foundation
import Testing

/// The runs that the tests of every report share.
enum SampleRun {
  static let door = """
    machine Door {
      initial closed
      state closed, open, locked
      closed -> open on push
      open -> closed on pull
      closed -> locked on lock
      locked -> closed on unlock
    }
    scenario "in and out" { push; pull; push; lock rejected }
    """

  static let shipping = """
    rules Shipping first {
      input grams: 0...100
      input express: Bool
      rule courier if express && grams < 50 then van
      rule letter if grams < 5
      rule never if grams < 2 then none
      rule freight else
    }
    scenario "a heavy parcel" { (grams: 70, express: true) -> freight }
    """

  /// Checks a spec against a stand-in that plays the same spec, with some of its text replaced.
  static func live(
    _ spec: String,
    mistakes: KeyValuePairs<String, String> = [:],
    options: (inout CheckOptions) -> Void = { _ in }
  ) async throws -> RunResult {
    var implementation = spec
    for (right, wrong) in mistakes {
      try #require(implementation.contains(right))
      implementation = implementation.replacing(right, with: wrong)
    }
    return try await load(spec).check(against: models(of: implementation), options)
  }

  static func models(of spec: String) throws -> [SubjectModel] {
    let specs = try load(spec)
    try #require(specs.isValid, "\(specs.findings.map(\.message))")
    return specs.subjects.compactMap(\.model)
  }

  static func passing() async throws -> RunResult {
    try await live(door)
  }

  /// Unlocking opens the door, which the second scenario sees.
  static func failing() async throws -> RunResult {
    try await live(
      door + "\nscenario \"locking\" { push; pull; lock; unlock -> closed }",
      mistakes: ["locked -> closed on unlock": "locked -> open on unlock"])
  }

  /// It passes, with a warning of the rule that never fires.
  static func ruleSet() async throws -> RunResult {
    try await live(shipping)
  }

  /// A machine with a sampled argument and a state that it passes through. It consults a rule set
  /// that has no adapter of its own.
  static func composed() async throws -> RunResult {
    let spec = """
      machine Till {
        initial idle
        state idle, counting
        event pay(amount: Int)
        idle -> counting on pay if Fraud(amount: amount).isEmpty
        counting -> idle auto
        idle -> self on pay else
      }
      rules Fraud all { input amount: Int; rule large if amount > 9 }
      scenario "two payments" for Till { pay(amount: 1); pay(amount: 10) }
      """
    let till = try models(of: spec).filter { $0.kind == .machine }
    return try await load(spec).check(against: till)
  }

  /// Checked with no implementation. Each name means something in XML, HTML or Markdown.
  static func hostileNames() async throws -> RunResult {
    let spec = #"""
      machine "<M> & \"m\"|" {
        initial "<a>"
        state "<a>", "*b*", "```&"
        "<a>" -> "*b*" on "<go>"
        "*b*" -> "<a>" on "<back>"
        "```&" -> "<a>" on "<back>"
      }
      scenario "<wrong> & \"bad\"" { "<go>" -> "<a>" }
      """#
    return try await load(spec, as: "<a&b>.fsm").check()
  }

  /// A subject that only an implementation could describe, and none is given.
  static func withoutModel() async throws -> RunResult {
    try await load("machine Door from implementation").check { $0.isModelOnly = false }
  }

  /// The search of the model stops at a limit.
  static func cutShort() async throws -> RunResult {
    let spec = """
      machine Chain { initial a; state a, b, c; final d; a -> b; b -> c; c -> d }
      scenario "to the end" { reach d }
      """
    return try await load(spec).check { $0.maxConfigurations = 2 }
  }

  /// Numbered findings about no subject, the warnings first.
  static func findings(warnings: Int, errors: Int) -> RunResult {
    let first = (0..<warnings).map { Finding(.partial, "w\($0)") }
    let second = (0..<errors).map { Finding(.mismatch, "e\($0)") }
    return RunResult(general: first + second)
  }

  /// A report without the temporary folder that its spec was loaded from.
  static func withoutFolder(_ report: String) -> String {
    report.replacingOccurrences(
      of: #"(/[\w\\.+-]+)*/fsmcheck test [0-9A-F-]{36}/"#, with: "", options: .regularExpression)
  }
}
