import FSMModel
import FSMRunner

extension Diagram {
  /// A model by itself, with nothing run.
  package init(_ model: SubjectModel) {
    let subject = SubjectResult(untested: model)
    self.init(of: subject, numbering: nil, detail: nil) { _ in .plain }

    var counts: [String] = []
    if let machine = subject.machine {
      counts.append(Spelling.count(machine.states.proper.count, "state"))
    }
    counts.append(Spelling.count(subject.coverage.items.count, subject.itemNoun))
    subtitles = [counts.joined(separator: ", ") + "; " + subject.modePhrase]
    if detail == .overview {
      subtitles.append("only events are shown: 'graph --around STATE' gives whole labels")
    }
  }

  /// A subject with its coverage. The path of its first failure is numbered.
  package init(_ subject: SubjectResult, verdict: Verdict) {
    self.init(subject, verdict: verdict, numbering: subject.failuresWithPaths.first)
  }

  init(
    _ subject: SubjectResult, verdict: Verdict, numbering failure: Disagreement?,
    detail: Detail? = nil
  ) {
    self.init(of: subject, numbering: failure, detail: detail) { Look($0.standing) }
    title = subject.title(with: verdict)
    legend = .ofCoverage + [.removed]

    switch subject.model {
    case .machine: subtitles = [subject.coveragePhrase, subject.statesPhrase]
    case .rules: subtitles = [subject.coveragePhrase]
    case nil: subtitles = [subject.scenariosPhrase]
    }
    subtitles = subject.changePhrases + subtitles
    if self.detail == .overview {
      subtitles.append("only events are shown: the table and the page give guards and actions")
    }
    if failure != nil {
      subtitles.append("(1), (2), … number the events that lead to the failure")
    }
  }

  /// With no `detail`, it has as much as fits.
  init(
    of subject: SubjectResult,
    numbering failure: Disagreement?,
    detail: Detail?,
    look: (Coverage.Mark) -> Look
  ) {
    switch subject.model {
    case .machine(let machine):
      let detail: Detail = detail ?? machine.fittingDetail
      self =
        CoverageDiagram(machine, of: subject, numbering: failure, detail: detail, look: look)
        .diagram
    case .rules(let rules):
      self = RuleSetDiagram(rules, of: subject, look: look).diagram
    case nil:
      self.init(title: subject.name.text)
    }
  }
}

extension SubjectResult {
  init(untested model: SubjectModel) {
    self.init(name: model.name, kind: model.kind, model: model)
    coverage = Coverage(of: self)
  }

  /// One disagreement for each fault that events lead to.
  var failuresWithPaths: [Disagreement] {
    evidence.disagreements.filter { !$0.path.isEmpty }
  }

  /// Everything that the implementation did and the spec lacks.
  var strays: [Disagreement.Stray] {
    evidence.disagreements.flatMap(\.strays).distinct
  }
}

extension Coverage.Mark {
  private static let mostScenariosNamed: Int = 12

  /// How often scenarios took it, to follow its name. The space keeps the two on one line.
  var tally: String { count > 0 ? "\(noBreakSpace)×\(count)" : "" }

  /// The scenarios that took it, as lines of its tooltip.
  var notes: [String] {
    let names: [String] = scenarios.distinct
    let notes: [String] = names.prefix(Self.mostScenariosNamed).map {
      "scenario " + Spelling.quoted($0)
    }
    let leftOut: Int = names.count - notes.count
    return leftOut > 0 ? notes + ["and \(leftOut) more"] : notes
  }
}
