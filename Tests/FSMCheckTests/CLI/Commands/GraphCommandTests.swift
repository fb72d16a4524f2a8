import FSMModel
import Foundation
import Testing

struct GraphCommandTests {
  @Test(arguments: [
    ("graph lamp.fsm -o new/folder/lamp.SVG", "exit 0"),
    (
      "graph lamp.fsm",
      """
      stderr: fsmcheck: error: this needs -o FILE [usage]
      exit 2
      """
    ),
    (
      "graph lamp.fsm -o lamp.gif",
      """
      stderr: fsmcheck: error: cannot tell the format of 'lamp.gif'; end it with .svg, .png, .pdf or .dot [usage]
      exit 2
      """
    ),
    (
      "graph lamp.fsm -o ./lamp.fsm",
      """
      stderr: fsmcheck: error: the picture would replace the file that it is drawn from [usage]
      exit 2
      """
    ),
    (
      "graph two.fsm -o two.svg",
      """
      stderr: fsmcheck: error: say which with --subject: 'First', 'Second', 'Size' [usage]
      exit 2
      """
    ),
    (
      "graph lamp.fsm -o two.fsm/lamp.dot",
      """
      stderr: fsmcheck: error: cannot write 'two.fsm/lamp.dot': Not a directory [usage]
      exit 2
      """
    ),
  ])
  func aPictureIsWrittenSilentlyOrRefused(commandLine: String, expected: String) throws {
    #expect(try Workspace.withSampleSpecs().printed(by: commandLine) == expected)
  }

  @Test func theDOTIsAPlainGraph() throws {
    let workspace = try Workspace.withSampleSpecs()
    try workspace.run("graph", "two.fsm", "--subject", "Second", "-o", "out.dot")
    #expect(
      workspace["out.dot"] == """
        digraph fsmcheck {
        graph [newrank=true nodesep=0.35 ranksep=0.4 compound=true rankdir=TB bgcolor=white pad=0.25 fontname=Helvetica labelloc=t label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><font point-size="17" color="#1b2129"><b>Second</b></font></td></tr><tr><td><font point-size="11" color="#39414b">1 state, 0 transitions; model only: no implementation was checked</font></td></tr><tr><td> </td></tr></table>>]
        node [fontname=Helvetica fontsize=12 shape=box margin="0.16,0.08" height=0.4]
        edge [fontname=Helvetica fontsize=10 arrowsize=0.75]
        n0 [id=n0 class="uncovered" label="" fontcolor="#1b2129" color="#39414b" shape=point width=0.14 height=0.14]
        n1 [id=n1 class="uncovered" label="b" fontcolor="#1b2129" color="#39414b" penwidth=1.2 style="rounded,filled" fillcolor="#f4f6f8" peripheries=2]
        n0 -> n1 [id=e0 class="uncovered" color="#7a838e" penwidth=1.2 style="solid"]
        }

        """)
  }

  @Test func onlyAPlainFileIsReplaced() throws {
    let workspace = try Workspace.withSampleSpecs()
    try workspace.write("out.dot/kept", Data())
    #expect(
      try workspace.printed(by: "graph lamp.fsm -o out.dot") == """
        stderr: fsmcheck: error: cannot write 'out.dot': it is not a plain file [usage]
        exit 2
        """)
  }

  @Test(arguments: [("png", "PNG"), ("pdf", "%PDF"), ("dot", "digraph"), ("svg", "<svg")])
  func eachFormatIsWritten(suffix: String, mark: String) throws {
    let workspace = try Workspace()
    let spec = projectRoot + "/specs/session.fsm"
    #expect(try workspace.run("graph", spec, "-o", "out.\(suffix)").status == 0)

    let bytes = try #require(
      FileManager.default.contents(atPath: "\(workspace.path)/out.\(suffix)"))
    #expect(bytes.prefix(200).firstRange(of: Data(mark.utf8)) != nil)
  }

  @Test func nestedMachinesAreDrawnWithEveryPart() throws {
    let drawings = try #require(Int(ProcessInfo.processInfo.environment["DRAWINGS"] ?? "12"))
    for seed in 0..<drawings {
      var random = RandomMachine(seed: seed)
      let text = random.text()
      let subject = try machine(text)
      let workspace = try Workspace(["m.fsm": text])
      #expect(try workspace.run("graph", "m.fsm", "-o", "m.svg").status == 0)

      let svg = workspace["m.svg"]
      #expect(svg.ranges(of: "class=\"node ").count == subject.states.proper.count, "seed \(seed)")
      #expect(svg.ranges(of: "class=\"edge ").count == subject.transitions.count, "seed \(seed)")
      #expect(!svg.contains("too large for labels"), "seed \(seed)")
    }
  }
}
