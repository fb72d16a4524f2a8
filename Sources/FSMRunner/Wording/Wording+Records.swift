import FSMModel

/// What is said of run records.
extension Wording {
  // MARK: Files

  static func noRecordFolder(_ folder: String) -> Finding {
    Finding(.usage, "there is no folder of run records \(Spelling.cited(folder))")
  }

  static func cannotWriteRecord(in folder: String, cause: String) -> Finding {
    Finding(.usage, "cannot write a run record in \(Spelling.cited(folder)): \(cause)")
  }

  static func unreadableRecord(_ file: String, defect: RunRecord.Defect) -> Finding {
    let position = SourcePosition(file: file)
    switch defect {
    case .notARecord:
      return Finding(.syntax, "this is not a run record", at: position)
    case .damaged(let key):
      let message = "this run record is damaged at \(Spelling.quoted(key)); run its tests again"
      return Finding(.syntax, message, at: position)
    case .newerVersion(let version):
      let message = "this run record is of version \(version), which needs a newer fsmcheck"
      return Finding(.unsupported, message, at: position)
    }
  }

  // MARK: What the records lack

  static func noRecord(for name: Name) -> Finding {
    Finding(.staleRun, "there is no run record for \(name.cited); \(howToExcuse)")
  }

  static func notOneDiscoveredGraph(of name: Name, count: Int) -> Finding {
    let graphs: String = Spelling.count(count, "discovered graph")
    return Finding(.staleRun, "the run records hold \(graphs) of \(name.cited), and one is needed")
  }

  static func gap(_ gap: RecordMerger.Gap, inRecordsOf name: Name) -> Finding {
    let records = "the run records of \(name.cited)"
    switch gap {
    case .otherVersion(let files):
      let message = """
        \(Spelling.count(files.count, "run record")) of \(name.cited) came from another version \
        of the spec, such as \(files[0]); clear the folder and run again
        """
      return Finding(.staleRun, message, at: name.position)

    case .missingShards(let shards):
      let missing: String = list(shards.map { "\($0.index)/\($0.count)" })
      return Finding(.staleRun, "\(records) lack shard \(missing)", at: name.position)

    case .newerScenario(let scenario):
      let message = "the scenario \(scenario.cited) is newer than \(records); run again"
      return Finding(.staleRun, message, at: name.position)

    case .partOfARun(let scenarios, let lacksGeneratedTests):
      var lacking: [String] = []
      if scenarios > 0 { lacking.append(Spelling.count(scenarios, "scenario")) }
      if lacksGeneratedTests { lacking.append("the generated tests") }
      let message =
        "\(records) lack \(lacking.joined(separator: " and ")); assertConforms runs them all"
      return Finding(.partial, message, at: name.position)
    }
  }

  // MARK: Journals

  static func crash(recordedIn journal: JournalContents) -> Finding {
    let occasion: String =
      switch (journal.kind, journal.lines.last) {
      case (_, nil): "at the start"
      case (.rules, let inputs?): "for \(inputs)"
      case (.machine, let event?): "on \(Spelling.cited(event))"
      }
    return Finding(
      .crash, "\(journal.subject) crashed or hung \(occasion): the test run stopped there",
      path: journal.path, inputs: journal.inputs, detail: table(of: journal))
  }

  static func table(of journal: JournalContents) -> [String] {
    table([row(for: .start, "start")] + journal.lines.map { ScenarioText.Row($0) })
  }

  // MARK: Recorded assertions

  static func failedAssertion(_ test: Name, saying failure: String) -> Finding {
    Finding(.scenario, "\(test.text) failed: \(failure)", at: test.position)
  }

  static func nothingCompared(inAssertion test: Name) -> Finding {
    let message =
      "\(test.text) was not checked against the spec: it shows nothing that the spec speaks of"
    return Finding(.partial, message, at: test.position)
  }

  /// - Parameter exchanges: The path, whose last step the spec does not cover.
  static func uncheckedStep(of test: Name, at exchanges: [Exchange], isRestChecked: Bool) -> Finding
  {
    let unchecked: String = isRestChecked ? "that step was" : "that step and the rest were"
    let message = """
      the spec does not say what happens \(occasion(ofLast: exchanges)), \
      so in \(test.text) \(unchecked) not checked
      """
    let detail: [String] = paragraphs(
      table(exchanges.map(row(for:))),
      ["Give the spec a transition for it there, or have the test not send it."])
    return Finding(
      .partial, message, at: test.position, path: exchanges.map(\.stimulus).events, detail: detail)
  }

  /// - Parameter exchanges: The path, whose last reply shows the state.
  static func unknownState(_ state: String, of name: Name, at exchanges: [Exchange]) -> Finding {
    let message = """
      \(name.text) went to \(Spelling.cited(state)) \(occasion(ofLast: exchanges)); \
      the spec has no such state
      """
    return Finding(
      .mismatch, message, at: name.position, path: exchanges.map(\.stimulus).events,
      detail: table(exchanges.map(row(for:))))
  }
}
