import FSMModel

/// Says how an implementation's calls differ from those of its spec.
struct CallWording: DifferenceWording {
  private let difference: CallDifference
  private let step: FailureWording

  init(_ difference: CallDifference, of step: FailureWording) {
    self.difference = difference
    self.step = step
  }

  var deed: String {
    switch difference {
    case .unexpected(let call), .wrongCall(let call, _): "called \(call) \(step.occasion)"
    case .missing(let call): "did not call \(call) \(step.occasion)"
    case .cancelled(let name): "cancelled its call of \(Spelling.dottedName(name)) \(step.occasion)"
    }
  }

  var sentence: String {
    switch difference {
    case .unexpected where expectedCalls.isEmpty: "\(deed); the spec makes no call there"
    case .unexpected: "\(deed); the spec calls only \(expectedCalls.spelled)"
    case .missing: "\(deed); the spec does"
    case .wrongCall(_, let expected): "\(deed); the spec calls \(expected)"
    case .cancelled: "\(deed); the spec still waits for the answer"
    }
  }

  var row: ScenarioText.Row {
    let states: String = Wording.list(step.failure.expected.stateNames)
    let arrival: String = step.stimulus.isStart ? states : "-> " + states
    let (result, remark): (String, String) =
      switch difference {
      case .unexpected(let call) where expectedCalls.isEmpty: (" calls \(call)", "no call")
      case .unexpected(let call):
        (" calls \((expectedCalls + [call]).spelled)", "calls \(expectedCalls.spelled)")
      case .missing(let call): ("", "calls \(call)")
      case .wrongCall(let call, let expected): (" calls \(call)", "calls \(expected)")
      case .cancelled(let name): (" cancels \(Spelling.dottedName(name))", "it to go on")
      }
    return Wording.row(for: step.stimulus, arrival + result, remark: "expected " + remark)
  }

  var hints: [String] {
    guard case .unexpected(let call) = difference,
      !step.machine.calls.contains(where: { $0.name == call.name })
    else { return [] }
    let line = "state NAME calls \(Spelling.dottedName(call.name))"
    return ["The spec never makes this call. If it should, say '\(line)'."]
  }

  private var expectedCalls: [Signal] { step.failure.expected.step.calls }
}
