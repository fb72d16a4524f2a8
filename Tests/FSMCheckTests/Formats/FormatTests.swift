import FSMFormats
import FSMModel
import FSMRunner
import Testing

struct FormatTests {
  @Test(arguments: [
    ("a.MMD", "", Format.mermaid),
    ("a.gv", "@startuml", .dot),
    ("a.fsm", "<scxml/>", .fsm),
    ("a", "\n <scxml/>", .scxml),
    ("a.txt", "{}", .json),
    ("a.txt", "Words\n```\n@startuml", .markdown),
    ("a.txt", "Words\n@startuml", .plantuml),
    ("a.txt", "stateDiagram", .mermaid),
    ("a.txt", "strict digraph", .dot),
    ("a.txt", "machine M", .fsm),
  ])
  func theExtensionDecidesAndThenTheText(file: String, text: String, format: Format) {
    #expect(Format(file: file, text: text) == format)
  }
}
