import FSMModel
import FSMRunner

extension Diagram {
  /// A model by itself, with nothing run.
  package init(_ model: SubjectModel) {
    var subject = SubjectResult(name: model.name, kind: model.kind, model: model)
    subject.coverage = Coverage(of: subject)
    self.init(of: subject, numbering: nil) { _ in .plain }

    var counts: [String] = []
    if let machine = subject.machine {
      counts.append(Spelling.count(machine.states.proper.count, "state"))
    }
    counts.append(Spelling.count(subject.coverage.items.count, subject.itemNoun))
    subtitles = [counts.joined(separator: ", ") + "; " + subject.modePhrase]
  }

  /// A subject with its coverage. The path of its first failure is numbered.
  package init(_ subject: SubjectResult, verdict: Verdict) {
    self.init(subject, verdict: verdict, numbering: subject.failuresWithPaths.first)
  }

  init(_ subject: SubjectResult, verdict: Verdict, numbering failure: Disagreement?) {
    self.init(of: subject, numbering: failure) { Look($0.standing) }
    title = "\(subject.name.text): \(verdict.rawValue) (\(subject.modePhrase))"
    legend = [.covered, .generated, .uncovered, .failed, .unexpected]

    switch subject.model {
    case .machine: subtitles = [subject.coveragePhrase, subject.statesPhrase]
    case .rules: subtitles = [subject.coveragePhrase]
    case nil: subtitles = [subject.scenariosPhrase]
    }
    if failure != nil {
      subtitles.append("(1), (2), … number the events that lead to the failure")
    }
  }

  private init(
    of subject: SubjectResult,
    numbering failure: Disagreement?,
    look: (Coverage.Mark) -> Look
  ) {
    switch subject.model {
    case .machine(let machine):
      self = CoverageDiagram(machine, of: subject, numbering: failure, look: look).diagram
    case .rules(let rules):
      self = RuleSetDiagram(rules, of: subject, look: look).diagram
    case nil:
      self.init(title: subject.name.text)
    }
  }
}

extension SubjectResult {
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
