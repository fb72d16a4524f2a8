import FSMModel
import Testing

/// Each file in `Fixtures/Cases` says in its first line what checking it must give.
struct CaseTests {
  /// The `key=value` pairs of a file's first line.
  static func claims(of file: String) -> [String: String] {
    let pairs = contents(file).prefix { $0 != "\n" }.matches(of: #/(\w+)=(\S+)/#)
    return Dictionary(uniqueKeysWithValues: pairs.map { (String($0.1), String($0.2)) })
  }

  static let all = files(in: fixtures + "/Cases")

  @Test(arguments: all)
  func itsFindings(file: String) throws {
    let claims = Self.claims(of: file)
    let outcome = try Workspace().run(file, "--model-only", more: claims["args"].map { [$0] } ?? [])
    #expect(String(outcome.status) == claims["exit"])

    if let codes = claims["findings"]?.split(separator: ",").map(String.init) {
      #expect(Set(outcome.codes).isSuperset(of: codes))
    } else {
      #expect(outcome.codes == [])
    }
    if let length = claims["path"] {
      #expect(outcome.path?.count == Int(length))
    }
    if let word = claims["mentions"] {
      #expect(outcome.firstError?["message"]?.string?.contains(word) == true)
    }
  }

  @Test(arguments: all.filter { claims(of: $0)["tour"] != nil })
  func theCostOfItsTour(file: String) throws {
    let output = try Workspace().run("generate", file, "--format", "json").output
    let tests = try #require(JSON(parsing: output, file: "")["tests"]?.elements)
    let events = tests.compactMap(\.elements).joined().count
    #expect(String(events + tests.count) == Self.claims(of: file)["tour"])
  }
}
