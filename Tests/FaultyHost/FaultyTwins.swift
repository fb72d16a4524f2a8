import ExampleAdapters
import Examples
import FSMCheck

/// A duplicate row silently replaces an earlier one.
func faultySignup() -> some FSMAdapter {
  signupAdapter(SignupFlow(rows: SignupFlow.rows + [(.emailSignUp, .back, .home)]))
}

/// A rejected event still yields a screen.
func faultySignupScreens() -> some FSMAdapter {
  signupScreensAdapter { event in
    StateMonad { stage in
      let (next, screen) = SignupScreens.handle(event).run(stage)
      return (next, next == .invalid ? .root : screen)
    }
  }
}

/// Trailing zeros count.
func faultyBinaryGap() -> some FSMAdapter {
  binaryGapAdapter().data { state in
    ["gap": max(state.output, state.run), "run": state.run]
  }
}

/// An unclosed bracket is accepted.
func faultyLayoutFormat() -> some FSMAdapter {
  ObjectAdapter(
    "LayoutFormat",
    events: LayoutRecognizer.Token.allCases,
    make: { LayoutRecognizer() },
    send: { recognizer, token in
      if token == .end, recognizer.place == .named {
        try recognizer.consume(.closeView)
      }
      try recognizer.consume(token)
    },
    state: { recognizer in recognizer.place }
  )
  .rejects(.byThrowing(LayoutRecognizer.UnexpectedToken.self))
}

/// A response that arrives after cancel traps.
func faultySearchFeed() -> some FSMAdapter {
  searchFeedAdapter { state, event in
    if case (.idle, .response) = (state, event) {
      fatalError("a response with no request")
    }
    return SearchFeed.reduce(state, event)
  }
}

/// Red, yellow, red is possible.
func faultyTrafficLight() -> some FSMAdapter {
  final class Red: ClassState {
    override func isValidNextState(_ next: ClassState.Type) -> Bool { next == Yellow.self }
  }
  final class Yellow: ClassState {
    override func isValidNextState(_ next: ClassState.Type) -> Bool { next != Yellow.self }
  }
  final class Green: ClassState {
    override func isValidNextState(_ next: ClassState.Type) -> Bool { next == Yellow.self }
  }

  return EnterStateAdapter<ClassStateMachine, ClassState.Type>(
    "TrafficLight",
    states: [Red.self, Yellow.self, Green.self],
    make: {
      let light = ClassStateMachine(states: [Red(), Yellow(), Green()])
      light.enter(Red.self)
      return light
    },
    enter: { light, state in light.enter(state) },
    state: { light in light.currentState.map { type(of: $0) } }
  )
  .namingStates { state in "\(state)".lowercased() }
}

/// `>` for `>=` at 8.
func faultyPassword() -> some FSMAdapter {
  struct StrictLength: PasswordRule {
    func evaluate(password: String, confirmation: String) -> PasswordProblem? {
      password.count > 8 ? nil : .tooShort
    }
  }
  return passwordAdapter([StrictLength()] + passwordRules.dropFirst())
}

/// A letter may weigh 500 grams, where the table has `< 500`.
func faultyPostage() -> some FSMAdapter {
  postageAdapter(Tariff(letterWeights: 0..<501))
}

/// One check is skipped.
func faultyPayment() -> some FSMAdapter {
  paymentAdapter(FactSystem(fraudChecks.rules.dropLast()))
}

/// The saliences of the members' bonus and of the retraction for a large basket are swapped.
func faultyOffers() -> some FSMAdapter {
  var offers = offerRules
  offers.rules[3].salience = 5
  offers.rules[4].salience = 10
  return offersAdapter(offers)
}

/// A rule reads an empty path and traps.
func faultyDeepLinks() -> some FSMAdapter {
  var router = LinkRouter()
  router.rules["album"] = [{ link in .album(id: link.path[0]) }]
  return deepLinksAdapter(router)
}

/// The main workflow survives sign-out.
@MainActor
func faultySession() -> some FSMAdapter {
  ObjectAdapter(
    "Session",
    events: Session.Action.allCases,
    make: { recorder in
      let survivor = Session.mainWorkflow()
      return Session(perform: recorder.emit, makeMain: { survivor })
    },
    send: { session, action in session.handle(action) },
    state: { (session: Session) -> Any in session.main?.state ?? session.outer.state }
  )
}

/// A second boarding overwrites the count.
func faultyCar() -> some FSMAdapter {
  carAdapter { car, input in
    var result = Car.mapping(car, input)
    if case .board(let count) = input {
      result?.state.passengers = count
    }
    return result
  }
}

/// An empty response traps.
func faultyInbox() -> some FSMAdapter {
  inboxAdapter { state, action in
    let wasLoading = state.isLoading
    let effect = Inbox.reduce(&state, action)
    guard wasLoading, case .response(.success(let messages)) = action else {
      return effect
    }
    return .scroll(to: messages[0])
  }
}

/// A link is pushed onto whatever is there.
func faultyNavigator() -> some FSMAdapter {
  navigatorAdapter { navigator, intent in
    guard case .openLink(let id) = intent else { return navigator.handle(intent) }
    navigator.path.append(.product(id: id))
  }
}

/// A request that is cut off never hears of it.
func faultyConnection() -> some FSMAdapter {
  ObjectAdapter(
    "Connection",
    events: ["request", "response", "last", "disconnect"],
    make: ConnectionStateMachine.init,
    send: { connection, call -> ConnectionStateMachine.Action in
      switch call {
      case "request": return connection.request()
      case "response", "last": return connection.response(keepAlive: call == "response")
      default:
        _ = connection.disconnect()
        return .none
      }
    },
    state: { $0 }
  )
  .emitsResult()
  .enabled { $1 == "disconnect" || ($1 == "request" ? $0.isIdle : $0.isWaiting) }
}
