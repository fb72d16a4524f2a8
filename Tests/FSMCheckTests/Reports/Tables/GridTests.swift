import FSMModel
import FSMReports
import FSMRunner
import Testing

struct GridTests {
  private func sheets(_ run: RunResult) throws -> [String] {
    let subject = try #require(run.subjects.first)
    return try #require(Grid(subject, verdict: run.verdict(of: subject))).sheets
  }

  /// The tables of the page, with a line for each row.
  private func rows(_ run: RunResult) -> String {
    #expect(run.verdict != .invalid)

    let page = HTMLReport(run, pictures: run.subjects.map { _ in [] }).text
    let rows = page.split(separator: "\n").filter {
      $0.contains(#/scope="(col|row)"><div|scope="col"/#)
    }
    return rows.joined(separator: "\n")
      .replacing("</div><div", with: "; <div").replacing(#/<\/t[dh]>/#, with: " | ")
      .replacing(#/<[^>]*>/#, with: "").replacing("\u{A0}", with: " ").replacing(" \n", with: "\n")
      .replacing(#/ $/#, with: "")
  }

  @Test func eachCellSaysWhatAnEventDoesAndHowThatIsTested() async throws {
    let spec = """
      machine M {
        initial a
        state a
        state b { initial c; state c, d }
        final end
        var n: 0...1 = 0
        a -> b on x emit hello
        b -> a on x
        b -> end on y
        c -> d on y if n == 0 do n = 1
        d -> self on x
        d -> c after 5s
        c -> self on z
        defer z in a
        ignore y in a
        exclude z in d
        exclude x in c if n == 1
      }
      scenario "s" { x; y }
      """
    expect(
      rows(try await load(spec).check()),
      is: """
        state | x | y | z | after 5s |
        ● a | ● → b ×1 / hello | ignored | deferred |  |
        ● b | ○ → a | ○ → end |  |  |
        ● b.c | ○ → a (as b); [n == 1] excluded | ● [n == 0] → d ×1 / n = 1; ○ [else] → end (as b) | ○ stays |  |
        ● b.d | ○ stays | ○ → end (as b) | excluded | ○ → c |
        ○ end | rejected | rejected | rejected |  |
        """)
  }

  @Test func aCellIsInTheOrderOfTrial() async throws {
    let spec = """
      machine M {
        initial a
        state a, b, c
        event t(n: 0...3), u(n: 0...3)
        * -> c on t
        a -> b on t if n == 1
        a -> b or c on u if n == 1
        ignore u in a
        defer t in b
      }
      """
    expect(
      rows(try await load(spec).check()),
      is: """
        state | t | u |
        ○ a | ○ [n == 1] → b; ○ [else] → c | ○ [n == 1] → b; ○ or [n == 1] → c; [else] ignored |
        ○ b | deferred | rejected |
        ○ c | ○ → c | rejected |
        """)
  }

  @Test func aTableOfTooManyEntriesIsLeftOut() async throws {
    let states = (0..<330).map { "s\($0)" }.joined(separator: ", ")
    let events = (0..<330).map { "e\($0)" }.joined(separator: ", ")
    let model = try machine("machine M { initial s0; state \(states); ** -> s0 on \(events) }")

    var subject = SubjectResult(name: model.name, kind: .machine, model: .machine(model))
    subject.coverage = Coverage(of: subject)
    let sheets = try #require(Grid(subject, verdict: .passed)).sheets
    #expect(sheets.count == 1 && sheets[0].contains("it would have over 100,000 entries"))
  }

  @Test func aRegionPointsToTheOneThatTakesAnEvent() async throws {
    let spec = """
      machine M {
        parallel p { state l { state a }; state r { state b } }
        event error.net, other
        a -> self on x
        b -> self on error.*
      }
      """
    expect(
      rows(try await load(spec).check()),
      is: """
        state | error.net | other | x | error |
        ○ p.l.a | see r | rejected | ○ stays | see r |
        ○ p.r.b | ○ stays | rejected | see l | ○ stays |
        """)
  }

  @Test func aFailureShowsWhatTheCodeDid() async throws {
    expect(
      rows(try await SampleRun.failing()),
      is: """
        state | push | pull | lock | unlock |
        ● closed | ● → open ×3 | rejected | ● → locked ×1 | rejected |
        ● open | rejected | ● → closed ×2 | rejected | rejected |
        ● locked | rejected | rejected | rejected | ✗ → closed; ! the code went to open |
        """)
  }

  @Test func rulesAreInFileOrderWithARowForEachGap() async throws {
    let spec = """
      rules R first {
        input n: 0...9
        input kind: ["a", "b"]
        rule late if n >= 5 && n <= 7 && kind == "a" then fee(amount: 2)
        rule early if n < 5 && n * 2 != 20 then fee(amount: n)
      }
      scenario "s" { (n: 1, kind: "a") -> fee(amount: 1) }
      """
    expect(
      rows(try await load(spec).check()),
      is: """
        first | n | kind | and | → amount |
        ○ late | [5..7] | a | - | 2 |
        ● early ×1 | &lt; 5 | - | n * 2 != 20 | n |
        ? gap, such as | 5 | b | - | none |
        ? gap, such as | 8 | a | - | none |
        """)
  }

  @Test func aLargeTableIsSplitAndLosesNoTransition() async throws {
    let count = 400
    let states = (0..<count).map { "s\($0)" }.joined(separator: ", ")
    let arrows = (0..<count).map { "s\($0) -> s\(($0 + 1) % count) on e\($0)" }
    let sheets = try sheets(
      await load("machine M { initial s0; state \(states); \(arrows.joined(separator: "; ")) }")
        .check())

    #expect(sheets.count == 2)
    #expect(sheets[0].contains("It goes on in sheet 2."))
    for sheet in sheets {
      let size = try #require(sheet.firstMatch(of: #/width="(\d+)" height="(\d+)"/#))
      #expect(try #require(Int(size.1)) < 1500 && #require(Int(size.2)) < 9000)
    }

    let tooltips = sheets.joined().split(separator: "<title>").map {
      $0.prefix(40).split(separator: "&#10;")[0]
    }
    #expect(
      tooltips.filter { $0.contains(" on ") } == arrows.map { $0.replacing(">", with: "&gt;")[...] }
    )
  }

  @Test func namesStayText() async throws {
    let sheet = try #require(sheets(await SampleRun.hostileNames()).first)
    let tags = Set(sheet.matches(of: #/<\/?([\w!?]+)/#).map(\.1))
    #expect(tags == ["?xml", "!", "svg", "title", "rect", "text", "g"])
    #expect(sheet.contains(">&lt;go&gt;</text>"))
  }
}
