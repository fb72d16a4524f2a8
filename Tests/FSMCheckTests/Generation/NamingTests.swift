import FSMGeneration
import FSMModel
import Testing

struct NamingTests {
  static let keywords = """
    Any Protocol Self Type _ actor any as associatedtype async await borrow borrowing break case \
    catch class consume consuming continue copy default defer deinit didSet discard do each else \
    enum extension fallthrough false fileprivate final for func get guard if import in indirect \
    init inout internal is isolated lazy let macro mutating nil nonisolated open operator package \
    private protocol public repeat rethrows return self sending set some static struct subscript \
    super switch then throw throws true try typealias unsafe var weak where while yield
    """

  static let namesInGeneratedCode = """
    Machine machine State state Event event Output outputs TypedState typed start send settle \
    AfterStart notTaken rawValue RawValue allCases AllCases hashValue hash none Optional Int String \
    Bool Array Set Swift Sendable Hashable precondition preconditionFailure raised deferred take \
    offer isAccepted Queued min description
    """

  static let texts = [
    "sign in", "sign-in", "sign_in", "signIn", "SignIn", "SIGN_IN", "sign.in", "signIn2", "2fa",
    "404", "?", "!", " ", "🎉", "🎉🎉", "状態", "été", "ß", "ǅ", "e\u{301}", "a\u{200D}b", "$0",
    "`a`", "*/", "\"", "\\(fatalError())", "a\n}\nlet x = 1", "a\u{2028}b", "a\rb", "<#hole#>",
  ]

  /// A machine in which each text names a state, an event, an output and a choice. One that the
  /// language allows there names a variable, a parameter and an argument too.
  static func machine(named name: String, using texts: [String]) -> String {
    let names = texts.map(Spelling.quoted)
    let fields = texts.map { Spelling.name($0) == $0 ? $0 : "x" }
    let parts = names.indices.map { index in
      let (name, next) = (names[index], names[(index + 1) % names.count])
      return """
        state \(name)
        event \(name)(\(fields[index]): [\(name), \(next)]?, n: 0...1)
        \(name) -> \(next) on \(name) if n > 0 emit \(name)(\(fields[index]): n)
        """
    }
    return """
      machine \(Spelling.quoted(name)) {
      initial \(names[0])
      \(parts.joined(separator: "\n"))
      \(fields.distinct.map { "var \($0): 0...1 = 0" }.joined(separator: "\n"))
      defer \(names[0]) in \(names[1])
      \(names[0]) -> self on again raise \(names[1])(\(fields[1]): nil, n: 1)
      }

      """
  }

  @Test func anyNameGivesAValidIdentifier() throws {
    let spec = [
      Self.machine(named: "class", using: Self.keywords.components(separatedBy: " ")),
      Self.machine(named: "Machine", using: Self.namesInGeneratedCode.components(separatedBy: " ")),
      Self.machine(named: "3 d", using: Self.texts),
      Self.machine(named: "String", using: ["string", "text"]),
      Self.machine(named: "Door", using: ["Door", "door"]),
    ]
    let code = """
      let keyword: Class.State = .default
      let unusable: Class.State = .init_
      let exact: Machine3D.State = .signIn
      let digitFirst: Machine3D.State = ._2fa
      func open(_ door: consuming Door.Door) {}
      """
    expect(try load(spec.joined()).compilerErrors(in: code), is: "")
  }

  @Test func namesThatDifferOnlyInPunctuationStayApart() throws {
    let spec =
      #"machine M { initial "log-in"; state "log-in", logIn, "log in"; * -> logIn; * -> "log in" }"#
    let source = try #require(try load(spec).swiftSource().text)
    let cases = source.split(separator: "\n").drop { !$0.contains("enum State:") }.prefix(4)
    expect(
      cases.joined(separator: "\n"),
      is: """
          public enum State: String, CaseIterable, Sendable {
            case logIn2 = "log-in"
            case logIn
            case logIn3 = "log in"
        """)
  }
}
