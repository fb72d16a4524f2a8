import FSMModel
import FSMRunner

/// One subject's part of the page: its pictures, beside its scenarios and what they leave out.
///
/// An element's `data-keys` name the parts of the pictures that the script highlights for it.
struct SubjectSection {
  private static let mostSteps: Int = 1000
  private static let mostUntested: Int = 500

  let subject: SubjectResult
  let verdict: Verdict
  /// Its place in the run, which links find it by.
  let number: Int
  /// The whole graph as SVG, and then its close-ups.
  let pictures: [String]
  let timelines: [Timeline]

  var markup: Markup {
    let facts: [String] = [subject.modePhrase] + subject.effortPhrases + subject.notes
    let model: Markup = PageModel(subject).map { #" data-model="\#($0.json.line)""# } ?? ""
    let table: Markup = Grid(subject, verdict: verdict)?.markup ?? ""

    // A rule set reads better as a table, and a machine as a graph.
    let above: Markup = subject.kind == .rules ? table : ""
    let below: Markup = subject.kind == .rules ? "" : table
    return """
      <section class="subject" id="\(id)"\(model)>
      <h2>\(subject.name.text) \(verdict.badge)</h2>
      <p class="meta">\(facts.joined(separator: " · "))</p>
      \(above)<div class="panes"><div class="figures">\(figures)</div>
      <div class="lists"><h3>Scenarios</h3>
      \(scenarios)
      \(untested)
      </div></div>\(below)
      </section>
      """
  }

  func link(saying text: String) -> Markup {
    ##"<a href="#\##(id)">\##(text)</a>"##
  }

  private var id: String { "subject-\(number)" }

  // MARK: Pictures

  private var figures: Markup {
    let closeUpsFirst = pictures.dropFirst() + pictures.prefix(1)
    return closeUpsFirst.map(figure).joined()
  }

  private func figure(showing svg: String) -> Markup {
    """
    <figure><div class="canvas" role="group" aria-label="Graph of \(subject.name.text)">\
    \(Markup(svg: svg))\
    </div></figure>
    """
  }

  // MARK: Scenarios

  private var scenarios: Markup {
    let all: [ScenarioResult] = subject.evidence.scenarios
    guard !all.isEmpty else { return "<p>There are none.</p>" }

    let passedLast = all.filter { $0.verdict != .passed } + all.filter { $0.verdict == .passed }
    return passedLast.map(details).joinedByLines
  }

  private func details(of scenario: ScenarioResult) -> Markup {
    let verdict: String = scenario.verdict.rawValue
    let mark: String = scenario.verdict == .passed ? "✓" : "✗"
    // A machine's first step is its start, which is not an event.
    let firstNumber: Int = subject.kind == .machine ? 0 : 1
    let steps: [Markup] = scenario.steps.prefix(Self.mostSteps).map(listItem)
    let failure: Markup = scenario.failure.map { #"<p class="why">\#($0)</p>"# } ?? ""

    return """
      <details class="pick scenario"><summary>\
      <span class="tick \(verdict)" role="img" aria-label="\(verdict)">\(mark)</span> \
      \(scenario.name.text)</summary>\
      <ol start="\(firstNumber)">\(steps.joined())</ol>\
      \(failure)\
      </details>
      """
  }

  private func listItem(for step: CoveredParts) -> Markup {
    let items: [Int] = subject.kind == .rules ? step.rules.map(\.rule) : step.transitions
    let states: [Int] = (step.states + step.leaves).distinct
    let keys: [Diagram.Key] = items.map { .item($0) } + states.map { .state($0) }
    let keyList: String = keys.map(\.text).joined(separator: " ")

    let effect: String = subject.machine.map { self.effect(of: step, on: $0) } ?? ""
    return #"<li data-keys="\#(keyList)"><code>\#(step.label)</code>\#(effect)</li>"#
  }

  /// Where a step led, and the rules that it fired on the way.
  private func effect(of step: CoveredParts, on machine: Machine) -> String {
    let isRejected: Bool = step.transitions.isEmpty && step.states.isEmpty
    var effect: String = isRejected ? " rejected" : route(of: step, on: machine)
    if !step.rules.isEmpty {
      effect += "; fired " + step.rules.map(\.description).joined(separator: ", ")
    }
    return effect
  }

  private func route(of step: CoveredParts, on machine: Machine) -> String {
    let passedThrough: [Int] = step.states.filter { state in
      machine.states[state].isLeaf && !step.leaves.contains(state)
    }
    let stops: [String] = passedThrough.map(machine.states.name) + [machine.describe(step.leaves)]
    return stops.map { " → " + $0 }.joined()
  }

  // MARK: What no scenario takes

  private var untested: Markup {
    let items = subject.untested.prefix(Self.mostUntested)
    guard !items.isEmpty else { return "" }

    return """
      <h3>No scenario takes</h3>
      \(items.map(suggestion).joinedByLines)
      """
  }

  private func suggestion(for item: Int) -> Markup {
    let advice: Markup =
      subject.suggestions[item].map(Markup.preformatted)
      ?? "<p>No scenario is suggested for it.</p>"

    return """
      <details class="pick" data-keys="\(Diagram.Key.item(item).text)">\
      <summary><code>\(subject.name(ofItem: item))</code></summary>\
      \(advice)\
      </details>
      """
  }
}
