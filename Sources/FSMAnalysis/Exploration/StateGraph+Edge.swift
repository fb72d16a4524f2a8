extension StateGraph {
  /// The start, or an input sent in a configuration, with where it leads.
  ///
  /// A path is a list of edges, each of which leaves the target of the one before.
  package struct Edge: Hashable {
    package enum Origin: Hashable {
      case start
      case input(Int, in: Int)
    }

    package let origin: Origin
    /// The configuration that it leads to. There is none if the step cannot be finished.
    package let target: Int?
    /// The number of its route. Without one, the first way to the target is meant.
    package let route: Int?

    package var isStart: Bool { origin == .start }

    /// The configuration that it leaves, unless it is the start.
    package var source: Int? {
      guard case .input(_, in: let source) = origin else { return nil }
      return source
    }

    /// The input that is sent, unless it is the start.
    package var input: Int? {
      guard case .input(let input, in: _) = origin else { return nil }
      return input
    }

    static func start(_ destination: Destination) -> Edge {
      Edge(origin: .start, target: destination.target, route: destination.route)
    }
  }

  /// An edge as the graph stores its millions of them: in twelve bytes, with the source left to
  /// its place in the list.
  package struct PackedEdge {
    private let packedInput: Int32
    private let packedTarget: Int32
    private let packedRoute: Int32

    init(input: Int, target: Int, route: Int) {
      packedInput = Int32(input)
      packedTarget = Int32(target)
      packedRoute = Int32(route)
    }

    package var input: Int { Int(packedInput) }
    package var target: Int { Int(packedTarget) }
    package var route: Int { Int(packedRoute) }

    func unpacked(from source: Int) -> Edge {
      Edge(origin: .input(input, in: source), target: target, route: route)
    }
  }

  /// Where a step leads, and by which route.
  struct Destination {
    let target: Int
    let route: Int
  }

  /// The origin of an edge in eight bytes, since one is kept for every configuration.
  struct PackedOrigin {
    private let source: OptionalIndex
    private let input: OptionalIndex

    @inline(__always)
    init(_ origin: Edge.Origin) {
      switch origin {
      case .start:
        source = nil
        input = nil
      case .input(let input, in: let source):
        self.source = OptionalIndex(source)
        self.input = OptionalIndex(input)
      }
    }

    var unpacked: Edge.Origin {
      guard let source = source.value, let input = input.value else { return .start }
      return .input(input, in: source)
    }
  }
}
