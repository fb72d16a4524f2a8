import FSMAnalysis
import FSMModel

/// Turns the states that events pass through into `auto` transitions.
///
/// Where what follows such a state varies, a variable holds the number of the route being taken.
extension DiscoveredSpec {
  struct Passages {
    /// For each state, the states that have followed it on one event. `nil` is for coming to rest.
    fileprivate var followers: [String: Set<String?>] = [:]
    /// Each route is a chain of states that is still to be gone along. Route 0 is none.
    fileprivate let routes: Numbering<[String]> = .init([[]])
    /// The chains, or single states, whose next step has a transition.
    fileprivate var linked: Set<[String]> = []

    init(along chains: [[String]]) {
      for chain in chains {
        for (index, state) in chain.enumerated() {
          followers[state, default: []].insert(chain.dropFirst(index + 1).first)
        }
      }
    }

    /// Whether some state is never rested in, and has several followers.
    fileprivate var hasBranch: Bool {
      followers.values.contains { $0.count > 1 && !$0.contains(nil) }
    }

    fileprivate func number(of route: ArraySlice<String>) -> Value {
      .int(route.count > 1 ? routes.number(Array(route)) : 0)
    }
  }

  private var routeVariable: String {
    var name = "route"
    while keys.contains(name) { name += "_" }
    return name
  }

  /// Adds the transitions along a chain of states, and returns the actions that set them going.
  mutating func addPassage(along chain: [String]) -> [Action] {
    let passed: ArraySlice<String> = chain.dropLast()
    let isFixed: Bool = passed.allSatisfy { passages.followers[$0]?.count == 1 }

    for index in passed.indices {
      let route: ArraySlice<String> = chain[index...]
      guard passages.linked.insert(isFixed ? [chain[index]] : Array(route)).inserted else {
        continue
      }

      let source: StateReference = reference(to: chain[index])
      let target: StateReference = reference(to: chain[index + 1])
      var transition = TransitionSpec(
        from: .states([source]), to: [[target]], on: [.auto], at: position)
      if isFixed {
        // A route may lead through this state too, and must then come first.
        transition.condition = Condition(isElse: passages.hasBranch)
      } else {
        transition.condition = Condition(
          equality(of: routeVariable, to: passages.number(of: route)))
        transition.actions = [taking(route.dropFirst())]
      }
      spec.transitions.append(transition)
    }
    return isFixed ? [] : [taking(chain[...])]
  }

  mutating func declareRouteVariable() {
    let lastRoute: Int = passages.routes.count - 1
    guard lastRoute > 0 else { return }

    let variable = TypedName(name(routeVariable), ValueType(.range(0...lastRoute)))
    spec.variables.append(Variable(variable, initial: .int(0)))
  }

  private func taking(_ route: ArraySlice<String>) -> Action {
    assignment(of: passages.number(of: route), to: routeVariable)
  }
}
