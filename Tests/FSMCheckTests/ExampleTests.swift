import FSMLanguage
import FSMModel
import Foundation
import Testing

struct ExampleTests {
  @Test func everyExamplePassesLive() throws {
    let workspace = try Workspace()
    let options = [projectRoot + "/specs", "--adapter", product("example-host"), "--strict"]
    let outcome = try workspace.run("--out=reports", more: options)
    #expect(outcome.status == 0, "\(outcome.output)")
    #expect(outcome.subjects.map { $0["mode"]?.string } == Array(repeating: "live", count: 24))

    let payment = try #require(outcome.subjects.first { $0["name"]?.string == "Payment" })
    let refusal = try #require(payment["scenarios"]?.elements?.last)
    #expect(refusal["visited"] == .strings(["idle", "init", "failed"]))
    #expect(refusal["rulesFired"] == .strings(["Fraud.overLimit", "Fraud.unknownDevice"]))

  }

  @Test func theSameBytesAreWrittenForAnyNumberOfJobs() throws {
    let workspace = try Workspace()
    let specs = ["signup", "payment", "inbox", "token-store"].map {
      "\(projectRoot)/specs/\($0).fsm"
    }
    let options = specs + ["--adapter", product("example-host")]

    #expect(try workspace.run("--out=reports", more: options).status == 0)
    try workspace.run("--out=again", "--jobs", "3", more: options)
    let reports = try FileManager.default.contentsOfDirectory(atPath: workspace.path + "/reports")
    for name in reports where name != "junit.xml" {
      #expect(workspace["reports/" + name] == workspace["again/" + name], "\(name)")
    }
  }

  @Test func theImplementationsImportNothingButObservation() {
    let sources = files(in: projectRoot + "/Sources/Examples", ending: ".swift")
    #expect(sources.count > 12)
    #expect(
      Set(sources.flatMap { contents($0).matches(of: #/import \w+/#).map(\.0) }) == [
        "import Observation"
      ])
  }

  static let faultyTwins: [(spec: String, codes: [String], path: String?)] = [
    ("signup", ["mismatch"], "showRegisterRoot registerWithEmail back"),
    ("signup-screens", ["mismatch"], "registerWithEmail"),
    ("binary-gap", ["mismatch"], "1 0"),
    ("layout-format", ["mismatch"], "openView name end"),
    ("search-feed", ["crash"], "response"),
    ("traffic-light", ["requirement", "requirement"], "yellow red"),
    ("password", ["mismatch"], nil),
    ("payment", ["mismatch"], "pay"),
    ("offers", ["mismatch"], nil),
    ("deep-links", ["crash"], nil),
    ("session", ["mismatch"], "signIn showProfile signOut signIn"),
    ("self-driving-car", ["mismatch"], "start drive hail board board"),
    ("inbox", ["crash"], "refresh response"),
    ("navigator", ["requirement"], "push push openLink"),
    ("connection", ["mismatch"], "request disconnect"),
    ("type-ahead", ["mismatch"], "type wait type wait"),
    ("token-store", ["mismatch"], "request request"),
    ("reconnector", ["mismatch"], "start connect.failure wait connect.success drop wait"),
    ("upload", ["mismatch"], "start cancel start put.success"),
    ("wallet", ["race"], "spend & spend"),
  ]

  /// The scenarios are taken out first, so that none can be aimed at the fault.
  @Test(arguments: faultyTwins)
  func everyFaultyTwinIsCaughtByAShortestPath(spec: String, codes: [String], path: String?) throws {
    let text = contents("\(projectRoot)/specs/\(spec).fsm")
    var specification = SpecReader.read(text, file: "", diagnostics: Diagnostics())
    specification.scenarios = []

    let workspace = try Workspace(["spec.fsm": SpecWriter.write(specification)])
    let outcome = try workspace.run("spec.fsm", "--adapter", product("faulty-host"))
    #expect(outcome.status == 1)
    #expect(outcome.codes == codes, "\(outcome.output)")
    #expect(outcome.path?.joined(separator: " ") == path)
  }

  @Test func aPriceThatIsWrongAtTheEdgeOfAnIntervalIsCaughtAtItsRow() throws {
    let workspace = try Workspace([
      "postage.csv": contents(projectRoot + "/specs/postage.csv"),
      "postage.fsm": contents(projectRoot + "/specs/postage.fsm"),
    ])
    let outcome = try workspace.run("postage.fsm", "--adapter", product("faulty-host"))

    #expect(outcome.status == 1)
    expect(
      outcome.findingsText,
      is: """
        postage.csv:3:1: error: Postage gave Postage(value: 180) for (Grams: 500, Zone: "home", Express: false); the spec says Postage(value: 450) [mismatch]

          ✗ (Grams: 500, Zone: "home", Express: false) -> Postage(value: 180)    expected Postage(value: 450)

          To keep this as a test, add:

            scenario "row 2 for (Grams: 500, Zone: \\"home\\", Express: false)" for Postage {
              (Grams: 500, Zone: "home", Express: false) -> Postage(value: 450)
            }

        postage.csv:6:1: error: Postage gave Postage(value: 370) for (Grams: 500, Zone: "europe", Express: false); the spec says Postage(value: 1100) [mismatch]

          ✗ (Grams: 500, Zone: "europe", Express: false) -> Postage(value: 370)    expected Postage(value: 1100)

          To keep this as a test, add:

            scenario "row 5 for (Grams: 500, Zone: \\"europe\\", Express: false)" for Postage {
              (Grams: 500, Zone: "europe", Express: false) -> Postage(value: 1100)
            }
        """)
  }

  @Test func aFailureGivesTheVerdictTheEvidenceAndTheWayOut() throws {
    let workspace = try Workspace(["specs/signup.fsm": contents(projectRoot + "/specs/signup.fsm")])
    let outcome = try workspace.run("specs/", "--adapter", product("faulty-host"))
    expect(
      outcome.findingsText,
      is: """
        specs/signup.fsm:17:3: error: Signup went to 'home' on 'back'; the spec says 'registerRoot' [mismatch]

            root
            showRegisterRoot   -> registerRoot
            registerWithEmail  -> emailSignUp
          ✗ back               -> home            expected registerRoot

          To keep this as a test, add:

            scenario "back from emailSignUp" for Signup {
              showRegisterRoot; registerWithEmail; back -> registerRoot
            }
        """)

    let classes = workspace["reports/Signup.svg"].matches(of: #/class="edge (\w+)"/#).map(\.1)
    let counts = Dictionary(grouping: classes, by: \.self).mapValues(\.count)
    #expect(counts == ["covered": 15, "generated": 11, "failed": 1, "unexpected": 1])
  }
}
