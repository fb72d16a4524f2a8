import FSMModel
import FSMRunner

extension SpecSet {
  /// Typed states for one machine, or else for all that no other runs. A machine that is run has
  /// none of its own, so that it cannot exist outside its state.
  ///
  /// An app has a clock, so the delays of other formats are timers here. The findings are all that
  /// there is to say, those of reading included.
  package func swiftSource(of name: String? = nil) -> (text: String?, findings: [Finding]) {
    guard isValid else { return (nil, findings) }

    let inner = Set(subjects.flatMap(\.parts))
    let chosen: [SpecSubject] = subjects.filter { subject in
      name.map { $0 == subject.name.text } ?? !inner.contains(subject.name.text)
    }
    let diagnostics = Diagnostics()
    let machines: [Machine] = chosen.compactMap { subject in
      withTimers(subject, reportingTo: diagnostics).model?.machine
    }

    guard diagnostics.errorCount == 0 else { return (nil, diagnostics.findings) }

    let file: SwiftFile = RoomyStack.run { SwiftFile(machines, typeNames: namedTypes) }
    return (file.text, findings(given: machines) + file.findings)
  }
}
