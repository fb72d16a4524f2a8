import FSMModel
import Foundation
import Testing

struct ManualTests {
  static let pages = [projectRoot + "/README.md"] + files(in: projectRoot + "/docs", ending: ".md")

  /// Every file that the manual may quote, with its spacing taken out.
  static let builtCode: [String] = {
    let examples = files(in: projectRoot + "/Sources").filter { $0.contains("/Sources/Example") }
    let tests = files(in: projectRoot + "/Tests", ending: ".swift")
    return (examples + tests + [fixtures + "/door.py"]).map { bare(contents($0)) }
  }()

  static func bare(_ code: String) -> String {
    code.replacing("package ", with: "").filter { !$0.isWhitespace }
  }

  func blocks(_ language: String, in page: String) -> [String] {
    let starts = contents(page).components(separatedBy: "\n```\(language)\n").dropFirst()
    return starts.map { $0.components(separatedBy: "\n```")[0] }
  }

  @Test(arguments: pages)
  func allCodeIsCodeThatIsBuilt(page: String) {
    let swift = blocks("swift", in: page).filter { !$0.contains("Package.swift") }
    let withoutImports = swift.map { block in
      block.split(separator: "\n").filter { !$0.hasPrefix("import ") }.joined()
    }

    for code in withoutImports + blocks("python", in: page) {
      let excerpt = Self.bare(code)
      #expect(Self.builtCode.contains { $0.contains(excerpt) }, "\(code)")
    }
  }

  @Test(arguments: pages)
  func everySpecPasses(page: String) async throws {
    for spec in blocks("fsm", in: page) {
      #expect(try await load(spec).check().findings.map(\.message) == [], "\(spec)")
    }
  }

  @Test(arguments: pages)
  func everyLinkLeadsToAFileAndAHeading(page: String) {
    let folder = URL(fileURLWithPath: page).deletingLastPathComponent().path
    for link in contents(page).matches(of: #/\]\((?<file>[^)#:]*)(#(?<anchor>[^)]+))?\)/#) {
      let target = link.file.isEmpty ? page : "\(folder)/\(link.file)"
      #expect(FileManager.default.fileExists(atPath: target), "\(link.0)")

      if let anchor = link.anchor {
        #expect(anchors(in: target).contains(String(anchor)), "\(link.0)")
      }
    }
  }

  @Test func everyFindingCodeIsExplainedUnderItsExitCode() {
    var documented: [String: Int32] = [:]
    var exitCode: Int32?
    for line in contents(projectRoot + "/docs/findings.md").split(separator: "\n") {
      if let heading = line.prefixMatch(of: #/## .*exit code (\d)/#) { exitCode = Int32(heading.1) }
      if let row = line.prefixMatch(of: #/\| `([a-z-]+)` \|/#) {
        documented[String(row.1)] = exitCode
      }
    }

    let actual = Finding.Code.allCases.map { ($0.rawValue, $0.verdict.exitCode) }
    #expect(documented == Dictionary(uniqueKeysWithValues: actual))
  }

  private func anchors(in page: String) -> [String] {
    let headings = contents(page).split(separator: "\n").filter { $0.hasPrefix("#") }
    return headings.map { heading in
      let words = heading.lowercased().filter {
        $0.isLetter || $0.isNumber || $0 == " " || $0 == "-"
      }
      return words.split(separator: " ").joined(separator: "-")
    }
  }
}
