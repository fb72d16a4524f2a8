import FSMModel

/// A test that is to be worked out in many configurations of a graph.
struct GraphTest {
  private let test: Expr
  private let graph: StateGraph
  private let controlField: Packing.Field
  private var expressions: CompiledExpressions = .init()
  /// What `in(state)` gives is fixed for each control, so each has its own compiled test.
  private var compiledTests: [Int?] = []

  init(_ test: Expr, in graph: StateGraph) {
    self.test = test
    self.graph = graph
    controlField = graph.packing.controlField

    for control in graph.packing.controls.values {
      let active: [Int] = graph.machine.activeStates(control.leaves)
      compiledTests.append(
        expressions.compile(test, in: .init(packing: graph.packing, active: active)))
    }
  }

  /// The nearest configuration in which it is false or cannot be worked out.
  var firstBreach: Int? {
    (0..<graph.count).first { (try? holds(in: $0)) != true }
  }

  @inline(__always)
  func holds(in node: Int) throws(Finding) -> Bool {
    let value: Int? = graph.keys.withKey(node) { key in
      guard let compiled = compiledTests[controlField.read(key)] else { return nil }
      return expressions.value(of: compiled, in: key)
    }
    guard let value else { return try graph.machine.holds(test, in: graph[node]) }
    return value != 0
  }
}
