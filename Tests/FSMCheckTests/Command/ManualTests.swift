import Foundation
import Testing

struct ManualTests {
  static let pages = [projectRoot + "/README.md"] + files(in: projectRoot + "/docs", ending: ".md")

  func blocks(_ language: String, in page: String) -> [String] {
    contents(page).components(separatedBy: "\n```\(language)\n").dropFirst().map {
      $0.components(separatedBy: "\n```")[0]
    }
  }

  @Test(arguments: pages)
  func everySpecPassesAndAllCodeIsCodeThatIsBuilt(page: String) async throws {
    let bare = { (text: String) in text.replacing("package ", with: "").filter { !$0.isWhitespace }
    }
    let built =
      (files(in: projectRoot + "/Sources").filter { $0.contains("/Sources/Example") }
      + files(in: projectRoot + "/Tests", ending: ".swift") + [
        fixtures + "/door.py"
      ]).map { bare(contents($0)) }
    for code in blocks("swift", in: page) + blocks("python", in: page)
    where !code.contains("Package.swift") {
      let lines = code.split(separator: "\n").filter {
        !$0.hasPrefix("import ") || code.contains("json")
      }.joined()
      #expect(built.contains { $0.contains(bare(lines)) }, "\(code)")
    }
    for spec in blocks("fsm", in: page) {
      #expect(try await load(spec).check().findings.map(\.message) == [], "\(spec)")
    }
    for link in contents(page).matches(of: #/\]\(([^)#:]+)[)#]/#) {
      #expect(
        FileManager.default.fileExists(
          atPath: URL(fileURLWithPath: page).deletingLastPathComponent().path + "/" + link.1),
        "\(link.1)")
    }
  }
}
