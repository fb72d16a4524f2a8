import FSMModel

/// What came of an assertion that a test spells out in Swift, with no spec.
package struct AssertionResult {
  let subject: String
  let kind: SubjectKind
  var exchanges: [Exchange] = []
  /// What went wrong, in a sentence.
  var cause: String?
  /// The path that led there.
  var table: [String] = []

  /// The whole text for a test to fail with, if it is to fail.
  package var failure: String? {
    cause.map { Wording.assertionFailure($0, table: table) }
  }

  /// The record from which the assertion can be set against a spec.
  package func record(test: String) -> RunRecord {
    // The assertion's own failure says all that there is to say of a breakdown.
    let answered: [Exchange] = exchanges.filter { $0.observation.breakdown == nil }
    let record = AssertionRecord(
      test: test,
      failure: cause.map { String($0.prefix { $0 != "\n" }) },
      exchanges: answered.map {
        .init(request: $0.stimulus.request(to: subject), observation: $0.observation)
      })
    return RunRecord(subject: subject, kind: kind, body: .assertion(record))
  }
}
