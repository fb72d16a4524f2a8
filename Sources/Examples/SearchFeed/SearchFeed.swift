/// A search screen's state.
///
/// Events arrive on a stream, and each request's result comes back on it as one more event.
package actor SearchFeed {
  package enum State: Sendable {
    case idle
    case loading(query: String)
    case loaded(results: [String])
    case failed(query: String)
  }

  package enum Event: Sendable {
    case search(query: String)
    case cancel, retry
    case response(results: [String])
    case failure
  }

  /// Gives the next state, and the query to fetch if there is one.
  package typealias Reducer = @Sendable (State, Event) -> (state: State, request: String?)
  /// Gives a request's result, or `nil` if that will be sent as an event by someone else.
  package typealias Fetch = @Sendable (String) async -> Event?

  package private(set) var state: State = .idle
  private let reducer: Reducer
  private let fetch: Fetch
  private let events: AsyncStream<Event>.Continuation
  /// Events and requests that are not finished.
  private var backlog: Int = 0
  /// Those who wait for there to be none.
  private var waiting: [CheckedContinuation<Void, Never>] = []

  package init(reducer: @escaping Reducer = SearchFeed.reduce, fetch: @escaping Fetch) {
    let (stream, continuation) = AsyncStream.makeStream(of: Event.self)
    self.reducer = reducer
    self.fetch = fetch
    self.events = continuation

    Task {
      for await event in stream {
        await handle(event)
      }
    }
  }

  package func send(_ event: Event) {
    backlog += 1
    events.yield(event)
  }

  /// Returns once every event, and every request that one started, has been dealt with.
  package func quiescence() async {
    guard backlog > 0 else { return }
    await withCheckedContinuation { waiting.append($0) }
  }

  package func close() {
    events.finish()
  }

  package static func reduce(_ state: State, _ event: Event) -> (state: State, request: String?) {
    switch (state, event) {
    case (_, .search(let query)), (.failed(let query), .retry): (.loading(query: query), query)
    case (.loading, .response(let results)): (.loaded(results: results), nil)
    case (.loading(let query), .failure): (.failed(query: query), nil)
    case (.loading, .cancel): (.idle, nil)
    default: (state, nil)
    }
  }

  private func handle(_ event: Event) {
    let (next, request) = reducer(state, event)
    state = next
    guard let request else { return finishOne() }

    Task {
      if let result = await fetch(request) {
        send(result)
      }
      finishOne()
    }
  }

  private func finishOne() {
    backlog -= 1
    guard backlog == 0 else { return }

    while let waiter = waiting.popLast() {
      waiter.resume()
    }
  }
}
