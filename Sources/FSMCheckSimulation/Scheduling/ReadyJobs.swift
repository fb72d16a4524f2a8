/// Where a job is to run.
enum Lane {
  case main
  /// The shared pool, on which actors run too.
  case pool
}

/// The jobs that are ready to run.
///
/// Any of the pool's may be next. The main actor takes its jobs in order, so only its first may.
struct ReadyJobs<Job> {
  private struct Entry {
    let job: Job
    let arrival: Int
  }

  private var main: Queue<Entry> = .init()
  private var pool: Queue<Entry> = .init()
  private var arrivals: Int = 0

  /// How many could be next.
  var options: Int { pool.count + min(main.count, 1) }

  mutating func append(_ job: Job, to lane: Lane) {
    let entry = Entry(job: job, arrival: arrivals)
    arrivals &+= 1
    switch lane {
    case .main: main.append(entry)
    case .pool: pool.append(entry)
    }
  }

  /// Takes one of the options, which are counted from the one that has waited longest.
  mutating func remove(option: Int) -> (job: Job, lane: Lane) {
    if option < pool.count, comesBeforeMain(option) { return (pool.remove(at: option).job, .pool) }
    if option == 0 || comesBeforeMain(option - 1) { return (main.remove(at: 0).job, .main) }
    return (pool.remove(at: option - 1).job, .pool)
  }

  private func comesBeforeMain(_ place: Int) -> Bool {
    main.count == 0 || pool[place].arrival < main[0].arrival
  }
}

/// An array whose first element can be removed at no cost.
private struct Queue<Element> {
  private var elements: [Element] = []
  private var start: Int = 0

  var count: Int { elements.count - start }

  subscript(place: Int) -> Element { elements[start + place] }

  mutating func append(_ element: Element) {
    elements.append(element)
  }

  mutating func remove(at place: Int) -> Element {
    guard place == 0 else { return elements.remove(at: start + place) }

    let first: Element = elements[start]
    start += 1
    if start >= count {
      elements.removeFirst(start)
      start = 0
    }
    return first
  }
}
