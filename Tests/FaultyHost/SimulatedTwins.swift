import Examples
import FSMCheckSimulation

/// The debounce is never cancelled. Its task only looks whether the field is still being typed in.
func faultyTypeAhead() -> some FSMAdapter {
  @MainActor final class Field {
    var phase = "idle"
    var search: Task<Void, Never>?

    func type(_ text: String, lookUp: @escaping () async throws -> Void) {
      search?.cancel()
      phase = text.isEmpty ? "idle" : "typing"
      Task {
        try await Task.sleep(for: .milliseconds(300))
        guard phase == "typing" else { return }

        phase = "loading"
        search = Task {
          let hasFailed = (try? await lookUp()) == nil
          if !Task.isCancelled { phase = hasFailed ? "failed" : "loaded" }
        }
      }
    }
  }

  return SimulatedAdapter(
    "TypeAhead", events: ["type", "clear"],
    make: { world in (field: Field(), world: world) },
    send: { both, event in
      both.field.type(event == "type" ? "sw" : "") { try await both.world.call("lookUp") }
    },
    state: { both in both.field.phase })
}

/// The actor is entered again while it awaits a refresh, and starts a second one.
func faultyTokenStore() -> some FSMAdapter {
  actor Tokens {
    let refresh: @Sendable () async throws -> Void
    var expiry = ContinuousClock.now
    var isRefreshing = false

    init(refresh: @escaping @Sendable () async throws -> Void) {
      self.refresh = refresh
    }

    var status: String {
      if isRefreshing { return "refreshing" }
      return .now < expiry ? "valid" : "expired"
    }

    func token() async throws {
      guard .now >= expiry else { return }

      isRefreshing = true
      defer { isRefreshing = false }
      try await refresh()
      expiry = .now + .seconds(3600)
    }
  }

  return SimulatedAdapter(
    "TokenStore", events: ["request"],
    make: { world in Tokens { try await world.call("refresh") } },
    send: { store, _ in try await store.token() },
    state: { store in await store.status })
}

/// A connection does not reset the delay.
func faultyReconnector() -> some FSMAdapter {
  @MainActor final class Socket {
    let connect: () async throws -> Void
    var status = Reconnector.Status.offline
    var delay = 1
    var attempts: Task<Void, any Error>?

    init(connect: @escaping () async throws -> Void) {
      self.connect = connect
    }

    func handle(_ event: Reconnector.Event) {
      switch (status, event) {
      case (.offline, .start), (.online, .drop):
        status = event == .start ? .connecting : .waiting
        attempts = Task { try await keepTrying() }
      case (_, .stop):
        attempts?.cancel()
        status = .offline
        delay = 1
      default:
        break
      }
    }

    func keepTrying() async throws {
      while status != .online {
        if status == .waiting {
          try await Task.sleep(for: .seconds(delay))
          delay = min(8, delay * 2)
          status = .connecting
        }
        let hasConnected = (try? await connect()) != nil
        try Task.checkCancellation()
        status = hasConnected ? .online : .waiting
      }
    }
  }

  return SimulatedAdapter(
    "Reconnector", events: Reconnector.Event.allCases,
    make: { world in Socket { try await world.call("connect") } },
    send: { socket, event in socket.handle(event) },
    state: { socket in socket.status })
}

/// No transfer is ever cancelled, so the answer to an old one is taken for the new one's.
func faultyUpload() -> some FSMAdapter {
  SimulatedAdapter(
    "Upload", events: [Upload.Action.start, .cancel],
    make: { world in
      let upload = Upload(clock: world.clock) { try await world.call("put") }
      var transfers = 0
      return Store(Upload.State.idle) { state, action in
        upload.reduce(&state, action).map { effect in
          guard case .run("transfer", let work) = effect else { return effect }
          transfers += 1
          return .run(id: "transfer \(transfers)", work)
        }
      }
    },
    send: { store, action in store.send(action) },
    state: { store in store.state })
}

/// The balance is read in one visit to the ledger, and written in another.
func faultyWallet() -> some FSMAdapter {
  actor Ledger {
    var balance = 2

    func set(_ balance: Int) {
      self.balance = balance
    }
  }

  actor Wallet {
    let ledger = Ledger()

    func spend() async {
      let balance = await ledger.balance
      if balance > 0 { await ledger.set(balance - 1) }
    }
  }

  return SimulatedAdapter(
    "Wallet", events: ["spend"],
    make: { _ in Wallet() },
    send: { wallet, _ in await wallet.spend() },
    state: { wallet in await wallet.ledger.balance > 0 ? "funded" : "empty" }
  )
  .data { wallet in ["balance": await wallet.ledger.balance] }
}
