import ExampleAdapters
import Examples
import FSMCheck

// Serves a faulty twin of each example.

/// A duplicate row silently replaces an earlier one.
let signup = signupAdapter(SignupFlow(rows: SignupFlow.rows + [(.emailSignUp, .back, .home)]))

/// A rejected event still yields a screen.
let screens = signupScreensAdapter { event in
  StateMonad { stage in
    let (next, screen) = SignupScreens.handle(event).run(stage)
    return (next, next == .invalid ? .root : screen)
  }
}

/// Trailing zeros count.
let binaryGap = binaryGapAdapter().data { state in
  guard case .zero(let longest, let run) = state else { return ["gap": state.output] }
  return ["gap": max(longest, run)]
}

/// An unclosed bracket is accepted.
let layout = ObjectAdapter(
  "LayoutFormat", events: LayoutRecognizer.Token.allCases, make: { LayoutRecognizer() },
  send: { recognizer, token in
    if token == .end, recognizer.place == .named { try recognizer.consume(.closeView) }
    try recognizer.consume(token)
  }, state: { $0.place }
).rejects(.byThrowing(LayoutRecognizer.UnexpectedToken.self))

/// A response that arrives after cancel traps.
let searchFeed = searchFeedAdapter { state, event in
  if case (.idle, .response) = (state, event) { fatalError("a response with no request") }
  return SearchFeed.reduce(state, event)
}

/// Red, yellow, red is possible.
final class Red: ClassState {
  override func isValidNextState(_ next: ClassState.Type) -> Bool { next == Yellow.self }
}
final class Yellow: ClassState {
  override func isValidNextState(_ next: ClassState.Type) -> Bool { next != Yellow.self }
}
final class Green: ClassState {
  override func isValidNextState(_ next: ClassState.Type) -> Bool { next == Yellow.self }
}
let light = EnterStateAdapter<ClassStateMachine, ClassState.Type>(
  "TrafficLight", states: [Red.self, Yellow.self, Green.self],
  make: {
    let machine = ClassStateMachine(states: [Red(), Yellow(), Green()])
    machine.enter(Red.self)
    return machine
  }, enter: { $0.enter($1) }, state: { $0.currentState.map { type(of: $0) } }
).namingStates { "\($0)".lowercased() }

/// `>` for `>=` at 8.
struct StrictLength: PasswordRule {
  func evaluate(password: String, confirmation: String) -> PasswordProblem? {
    password.count > 8 ? nil : .tooShort
  }
}
let password = passwordAdapter([StrictLength()] + passwordRules.dropFirst())

/// One check is skipped.
let payment = paymentAdapter(FactSystem(fraudChecks.rules.dropLast()))

/// Two saliences are swapped.
var swapped = offerRules
(swapped.rules[3].salience, swapped.rules[4].salience) = (5, 10)

/// A rule reads an empty path and traps.
var router = LinkRouter()
router.rules["album"] = [{ .album(id: $0.path[0]) }]

/// The main workflow survives sign-out.
let session = ObjectAdapter(
  "Session", events: Session.Action.allCases,
  make: { recorder in
    let survivor = Session.mainWorkflow()
    return Session(perform: recorder.emit, makeMain: { survivor })
  }, send: { $0.handle($1) },
  state: { (session: Session) -> Any in session.main?.state ?? session.outer.state })

/// A second boarding overwrites the count.
let car = carAdapter { car, input in
  var result = Car.mapping(car, input)
  if case .board(let count) = input { result?.state.passengers = count }
  return result
}

await AdapterHost.serve([
  signup, screens, binaryGap, layout, searchFeed, light, password, payment, fraudAdapter(),
  offersAdapter(swapped),
  deepLinksAdapter(router), session,
  mainWorkflowAdapter(), car,
])
