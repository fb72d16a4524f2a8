import FSMModel

/// A `<testsuite>` of JUnit's XML.
struct JUnitSuite {
  var name: String
  var cases: [JUnitCase]
  var seconds: Double = 0

  /// The whole file.
  static func document(of suites: [JUnitSuite]) -> Markup {
    let totals: Markup = counts(of: suites.flatMap(\.cases))
    let seconds: Double = suites.map(\.seconds).reduce(0, +)

    var lines: [Markup] = [
      #"<?xml version="1.0" encoding="UTF-8"?>"#,
      #"<testsuites name="fsmcheck" \#(totals) time="\#(time(seconds))">"#,
    ]
    lines += suites.map(\.element)
    lines.append("</testsuites>\n")
    return lines.joinedByLines
  }

  private var element: Markup {
    let skipped: Int = cases.count { $0.reasonForSkipping != nil }
    return """
        <testsuite name="\(name)" \(Self.counts(of: cases)) skipped="\(skipped)" \
      time="\(Self.time(seconds))">
      \(cases.map { $0.element(inSuite: name) }.joinedByLines)
        </testsuite>
      """
  }

  private static func counts(of cases: [JUnitCase]) -> Markup {
    let failures: Int = cases.count { $0.fault == .failure }
    let errors: Int = cases.count { $0.fault == .error }
    return #"tests="\#(cases.count)" failures="\#(failures)" errors="\#(errors)""#
  }

  /// Seconds, cut to three decimals.
  private static func time(_ seconds: Double) -> String {
    let milliseconds = Int(seconds * 1000) % 1000
    return "\(Int(seconds))." + String(milliseconds).zeroPadded(to: 3)
  }
}

/// A `<testcase>` of JUnit's XML.
struct JUnitCase {
  /// JUnit tells a test that failed from one that could not be carried out.
  enum Fault: String {
    case failure, error
  }

  var name: String
  var position: SourcePosition?
  var problems: [Finding] = []
  var reasonForSkipping: String?
  var output: [String] = []

  fileprivate var fault: Fault? {
    guard !problems.isEmpty else { return nil }
    let isError: Bool = problems.contains { [.invalid, .inconclusive].contains($0.code.verdict) }
    return isError ? .error : .failure
  }

  fileprivate func element(inSuite suite: String) -> Markup {
    let place: Markup = position.map { #" file="\#($0.file)" line="\#($0.line)""# } ?? ""
    var lines: [Markup] = [
      #"    <testcase classname="\#(suite)" name="\#(name)"\#(place) time="0">"#
    ]

    if let tag = fault?.rawValue, let first = problems.first {
      let attributes: Markup = #"type="\#(first.code.rawValue)" message="\#(first.message)""#
      let body: String = problems.map(\.text).joined(separator: "\n\n")
      lines.append("      <\(tag) \(attributes)>\(body)</\(tag)>")
    }
    if let reasonForSkipping {
      lines.append(#"      <skipped message="\#(reasonForSkipping)"/>"#)
    }
    if !output.isEmpty {
      lines.append("      <system-out>\(output.joined(separator: "\n"))</system-out>")
    }

    lines.append("    </testcase>")
    return lines.joinedByLines
  }
}

extension JUnitCase {
  /// A case that errors fail. Warnings are its output, and fail it too in a strict run.
  init(name: String, position: SourcePosition? = nil, findings: [Finding], isStrict: Bool) {
    self.init(name: name, position: position)
    problems = findings.filter { $0.isError || isStrict }
    output = findings.filter { !$0.isError }.map(\.headline)
  }
}
