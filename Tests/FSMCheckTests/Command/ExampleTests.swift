import FSMLanguage
import FSMModel
import Foundation
import Testing

struct ExampleTests {
  @Test func everyExamplePassesLiveAndWritesTheSameBytesForAnyNumberOfJobs() throws {
    let workspace = try Workspace()
    let options = [projectRoot + "/specs", "--adapter", product("example-host"), "--strict"]
    let outcome = try workspace.run("--out=reports", more: options)
    #expect(outcome.status == 0, "\(outcome.output)")
    #expect(outcome.subjects.map { $0["mode"]?.string } == Array(repeating: "live", count: 15))
    let payment = outcome.subjects.first { $0["name"]?.string == "Payment" }?["scenarios"]?
      .elements?.last
    #expect(
      payment?["visited"] == .strings(["idle", "init", "failed"])
        && payment?["rulesFired"] == .strings(["Fraud.overLimit", "Fraud.unknownDevice"]))
    try workspace.run("--out=again", "--jobs", "3", more: options)
    for name in try FileManager.default.contentsOfDirectory(atPath: workspace.path + "/reports")
    where name != "junit.xml" {
      #expect(workspace["reports/" + name] == workspace["again/" + name], "\(name)")
    }
  }

  @Test func theImplementationsImportNothing() {
    let sources = files(in: projectRoot + "/Sources/Examples", ending: ".swift")
    #expect(sources.count > 12 && !sources.contains { contents($0).contains("import ") })
  }

  /// The scenarios are taken out first, so that none can be aimed at the fault.
  @Test(arguments: [
    ("signup", "mismatch", "showRegisterRoot registerWithEmail back"),
    ("signup-screens", "mismatch", "registerWithEmail"), ("binary-gap", "mismatch", "1 0"),
    ("layout-format", "mismatch", "openView name end"), ("search-feed", "crash", "response"),
    ("traffic-light", "requirement", "yellow red"),
    ("password", "mismatch", nil), ("payment", "mismatch", "pay"), ("offers", "mismatch", nil),
    ("deep-links", "crash", nil),
    ("session", "mismatch", "signIn showProfile signOut signIn"),
    ("self-driving-car", "mismatch", "start drive hail board board"),
  ])
  func everyFaultyTwinIsCaughtByAShortestPath(spec: String, code: String, path: String?) throws {
    var specification = SpecReader.read(
      contents("\(projectRoot)/specs/\(spec).fsm"), file: "", diagnostics: Diagnostics())
    specification.scenarios = []
    let workspace = try Workspace(["spec.fsm": SpecWriter.write(specification)])
    let outcome = try workspace.run("spec.fsm", "--adapter", product("faulty-host"))
    #expect(outcome.status == 1 && outcome.codes.distinct == [code], "\(outcome.output)")
    #expect(outcome.path?.joined(separator: " ") == path)
    #expect(outcome.codes.count == (spec == "traffic-light" ? 2 : 1), "\(outcome.output)")
  }

  @Test func aFailureGivesTheVerdictTheEvidenceAndTheWayOut() throws {
    let workspace = try Workspace(["specs/signup.fsm": contents(projectRoot + "/specs/signup.fsm")])
    #expect(
      try workspace.run("specs/", "--adapter", product("faulty-host")).output.hasPrefix(
        """
        specs/signup.fsm:17:3: error: Signup went to 'home' on 'back'; the spec says 'registerRoot' [mismatch]

            root
            showRegisterRoot   -> registerRoot
            registerWithEmail  -> emailSignUp
          ✗ back               -> home            expected registerRoot

          To keep this as a test, add:

            scenario "back from emailSignUp" for Signup {
              showRegisterRoot; registerWithEmail; back -> registerRoot
            }

        """))
    let classes = workspace["reports/Signup.svg"].matches(of: #/class="edge (\w+)"/#).map(\.1)
    #expect(
      ["covered", "generated", "failed", "unexpected"].map { name in classes.count { $0 == name } }
        == [15, 11, 1, 1])
  }

  @Test(arguments: files(in: fixtures + "/Cases"))
  func eachCaseGivesTheResultInItsFirstLine(file: String) throws {
    let pairs = contents(file).prefix { $0 != "\n" }.split(separator: " ").dropFirst(2).map {
      $0.split(separator: "=", maxSplits: 1).map(String.init)
    }
    let (wanted, workspace) = (
      Dictionary(uniqueKeysWithValues: pairs.map { ($0[0], $0[1]) }), try Workspace()
    )
    let outcome = try workspace.run(file, more: wanted["args"].map { [$0] } ?? [])
    #expect(outcome.status == Int32(wanted["exit"]!))
    #expect(
      wanted["findings"].map {
        Set(outcome.codes).isSuperset(of: $0.split(separator: ",").map(String.init))
      }
        ?? (outcome.codes == ["model-only"]))
    if let length = wanted["path"] { #expect(outcome.path?.count == Int(length)) }
    if let word = wanted["mentions"] {
      #expect(outcome.firstError?["message"]?.string?.contains(word) == true)
    }
    guard let cost = wanted["tour"] else { return }
    let tests = try JSON(
      parsing: workspace.run("generate", file, "--format", "json").output, file: "")["tests"]?
      .elements
    #expect(tests?.reduce(0) { $0 + 1 + $1.elements!.count } == Int(cost))
  }
}
