import FSMModel

/// A test that is to be worked out in many configurations of a graph.
struct GraphTest {
  private let test: Expr
  private let graph: StateGraph
  private var expressions: CompiledExpressions
  private let compiledTest: Int

  init(_ test: Expr, in graph: StateGraph) {
    self.test = test
    self.graph = graph

    var compiler = ExpressionCompiler(for: graph.packing)
    compiler.allowance.configurations = graph.count
    compiledTest = compiler.compile(test, for: .truth, in: .init())
    expressions = compiler.compiled
  }

  /// The nearest configuration in which it is false or cannot be worked out.
  var firstBreach: Int? {
    var compiled: CompiledExpressions = expressions
    let keys: KeySet = graph.keys
    return (0..<graph.count).first { node in
      let value: Int? = keys.withKey(node) { compiled.value(of: compiledTest, in: $0) }
      return value.map { $0 == 0 } ?? ((try? graph.machine.holds(test, in: graph[node])) != true)
    }
  }

  @inline(__always)
  mutating func holds(in node: Int) throws(Finding) -> Bool {
    let value: Int? = graph.keys.withKey(node) { expressions.value(of: compiledTest, in: $0) }
    guard let value else { return try graph.machine.holds(test, in: graph[node]) }
    return value != 0
  }
}
