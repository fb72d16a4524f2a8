import FSMModel
import FSMRunner
import Testing

struct FingerprintTests {
  /// The hashes are those in the run records that release 0a177cf wrote for these specs.
  @Test(arguments: [
    (
      "flat.fsm",
      """
      Queue dba4226b59246fd0
      Verify ff46c4055a3e7252
        every kind of step 17fdd85f4e327f0d
        from anywhere d993e288d3d5bf7b
        a reset 35c7d8dcc76c5690
      """
    ),
    (
      "values.fsm",
      """
      Values 715ac8f227b48e2f
        the only subject f6afc56d9f8a9d70
        only the named arguments are compared fbeae129281aa9d7
      """
    ),
    (
      "nesting.fsm",
      """
      App b687f447e2b4171
        a call 11c06805b0fd0596
      Camera 5d3e729199e1198e
      """
    ),
    (
      "rules.fsm",
      """
      Fraud c026acd07a43e270
      Offers fcac7ded7c5f5b87
        a regular 7f3d7a2c3a0e5706
      Shipping 587ccb80d230efdf
        parcels 54e1616219f5b242
      Till 1e80eb732dedac46
      """
    ),
    (
      "imports.fsm",
      """
      Borrowed 9fbe7f1b2bed1a83
      DOT d4871f5fe325fb91
      GraphWalker 7a8a5b1164c728a6
      Markdown 39e35a1c551508f9
      Mermaid 823393ed85b5ec93
      Model eb6a2726e2d4a86e
      PlantUML bc2aa4e89b47be7b
      SCXML 3d5371644f2ed38
      XState 1d62adbf06c9300f
      """
    ),
  ])
  func everyConstructHasTheHashThatItWasReleasedWith(file: String, hashes: String) {
    let specs = load(path: fixtures + "/Releases/0a177cf/specs/" + file)

    var lines: [String] = []
    for subject in specs.subjects.sorted(by: { $0.name.text < $1.name.text }) {
      lines.append("\(subject.name.text) \(specs.fingerprint(of: subject))")
      for name in subject.scenarios.map(\.name.text) {
        lines.append("  \(name) \(subject.fingerprint(ofScenario: name) ?? "none")")
      }
    }

    #expect(lines.joined(separator: "\n") == hashes)
  }

  @Test func layoutAndCommentsDoNotCount() throws {
    let terse = try load("machine M{state a;a→a on x}")
    let airy = try load("// A remark.\nmachine M {\n  a -> \"a\" on x\n\n  state a\n}")

    #expect(terse.subjects.map(terse.fingerprint) == airy.subjects.map(airy.fingerprint))
  }

  @Test func aScenarioThatIsNotWrittenHasNoFingerprint() throws {
    let subject = try #require(load("scenario s for M { x }").subjects.first)

    #expect(subject.fingerprint(ofScenario: "other") == nil)
  }

  @Test(arguments: [("", "cbf29ce484222325"), ("foobar", "85944171f73967e8")])
  func theHashIsFNV1a(text: String, hash: String) {
    #expect(Fingerprint.of(text) == hash)
  }
}
