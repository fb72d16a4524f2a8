import FSMModel

/// Finds the inputs that a configuration may take, so that no others need be tried there.
///
/// Each region offers those that its active states have transitions for. The background offers
/// the expiry of its timers and the answers to its calls.
struct Agenda {
  enum Part {
    case region(Int)
    case background
  }

  /// An input to try, with the compiled decision tree of its step.
  struct Plan {
    let input: Int
    let tree: Int
    /// The part that offers the input. The tree is for one value of that, and does not ask for it.
    let part: Part?
  }

  /// The plans for the last configuration that was prepared, in the order of their inputs.
  private(set) var plans: [Plan] = []

  private let packing: Packing
  private let inputs: [Signal]
  private let parts: [(part: Part, field: Field)]
  /// For each part and each code that it has had, where its plans are in `offered`.
  private var offers: [[Range<Int>?]]
  private var offered: [Plan] = []
  private var inputsByTrigger: [Trigger: [Int]]
  /// The input that ends each timer.
  private var expiries: [Int: Int] = [:]

  init(of inputs: [Signal], packing: Packing) {
    self.packing = packing
    self.inputs = inputs

    let regions: [(Part, Field)] = packing.regionFields.enumerated().map { (.region($0), $1) }
    parts = regions + (packing.backgroundField.map { [(.background, $0)] } ?? [])
    offers = Array(repeating: [], count: parts.count)

    inputsByTrigger = Dictionary(grouping: inputs.indices) { .event(inputs[$0].name) }
    for (index, input) in inputs.enumerated() {
      if let timer = input.expiringTimer { expiries[timer] = index }
    }
  }

  /// The states that were active in some configuration that was prepared.
  var statesSeen: Set<Int> {
    let ends: [Int] = packing.regions.indices.flatMap { region in
      offers[region].indices.filter { offers[region][$0] != nil }
        .compactMap { packing.regions.end(of: region, withCode: $0) }
    }
    return Set(ends.flatMap(packing.regions.states(activeWith:)))
  }

  @inline(__always)
  mutating func prepare(for key: UnsafePointer<UInt64>, addingTreesTo compiled: inout CompiledSteps)
  {
    plans.removeAll(keepingCapacity: true)

    for index in parts.indices {
      let code: Int = parts[index].field.read(key)
      let known: Range<Int>? = code < offers[index].count ? offers[index][code] : nil
      for place in known ?? addOffer(of: index, for: code, to: &compiled) {
        insert(offered[place])
      }
    }
  }

  /// Puts a plan in its place, unless its input has one. That place is nearly always the last.
  @inline(__always)
  private mutating func insert(_ plan: Plan) {
    guard let last = plans.last, last.input >= plan.input else { return plans.append(plan) }

    let place: Int = plans.firstIndex { $0.input >= plan.input } ?? plans.endIndex
    if plans[place].input != plan.input { plans.insert(plan, at: place) }
  }

  @inline(never)
  private mutating func addOffer(of index: Int, for code: Int, to compiled: inout CompiledSteps)
    -> Range<Int>
  {
    let part: Part = parts[index].part
    let start: Int = offered.count
    for input in Set(inputs(offeredBy: part, withCode: code)).sorted() {
      offered.append(Plan(input: input, tree: compiled.addGap(), part: part))
    }

    offers[index].grow(toInclude: code, with: nil)
    offers[index][code] = start..<offered.count
    return start..<offered.count
  }

  private mutating func inputs(offeredBy part: Part, withCode code: Int) -> [Int] {
    let machine: Machine = packing.machine
    switch part {
    case .region(let region):
      guard let end = packing.regions.end(of: region, withCode: code) else { return [] }
      let triggers: [Trigger] = packing.regions.states(activeWith: end).flatMap(
        machine.triggers(of:))
      return triggers.flatMap { inputs(matching: $0) }

    case .background:
      let background: Packing.Background = packing.backgrounds[code]
      let answers: [Answer] = background.liveCalls.flatMap {
        Answer.all(to: machine.calls[$0].name)
      }
      return background.deadlines.timers.compactMap { expiries[$0] }
        + answers.flatMap { inputs(matching: .event($0.event)) }
    }
  }

  private mutating func inputs(matching trigger: Trigger) -> [Int] {
    if let known = inputsByTrigger[trigger] { return known }
    // An event that no input names has none; only wildcards need a search.
    if case .event = trigger { return [] }

    let matching: [Int] = inputs.indices.filter {
      inputs[$0].kind == .named && trigger.matches(inputs[$0].name)
    }
    inputsByTrigger[trigger] = matching
    return matching
  }
}
