import FSMModel

/// A machine's states, divided into the regions that move independently.
///
/// The machine itself is the first region, and each child of a parallel state is another. A region
/// that is active has one active end: a leaf, or a parallel state that holds further regions. The
/// ends of a region have the codes from 1, and 0 says that it is not active.
struct Regions {
  private let states: StateTree
  /// The outermost state of each region, in document order.
  private(set) var tops: [Int] = []
  /// The ends of each region, in the order of their codes.
  private(set) var ends: [[Int]] = []
  private var regionOfState: [Int] = []
  private var codeOfEnd: [Int]

  init(of states: StateTree) {
    self.states = states
    codeOfEnd = Array(repeating: 0, count: states.count)

    for (state, node) in states.enumerated() {
      if let parent = node.parent, states[parent].kind != .parallel || node.kind.isHistory {
        regionOfState.append(regionOfState[parent])
      } else {
        regionOfState.append(tops.count)
        tops.append(state)
        ends.append([])
      }

      if node.kind == .parallel || node.isLeaf && !node.kind.isHistory {
        ends[region(of: state)].append(state)
        codeOfEnd[state] = ends[region(of: state)].count
      }
    }
  }

  var indices: Range<Int> { tops.indices }

  func region(of state: Int) -> Int { regionOfState[state] }

  func code(ofEnd end: Int) -> Int { codeOfEnd[end] }

  func end(of region: Int, withCode code: Int) -> Int? {
    code == 0 ? nil : ends[region][code - 1]
  }

  /// The parallel state that a region is a child of.
  func holder(of region: Int) -> Int? { states[tops[region]].parent }

  /// A region, and then those round it. While it is active, their ends are known too.
  func lineage(of region: Int) -> [Int] {
    Array(sequence(first: region) { holder(of: $0).map(self.region(of:)) })
  }

  /// The states of an end's own region that are active with it, from the inside outward.
  func states(activeWith end: Int) -> [Int] {
    states.lineage(of: end).prefix { region(of: $0) == region(of: end) }
  }

  /// The regions that have a state inside this one.
  func regions(inside state: Int) -> [Int] {
    (state + 1..<states[state].end).map(region(of:)).distinct
  }

  /// Each region that has some of these states, with the innermost active one for each of its codes.
  func innermost(of wanted: [Int]) -> [(region: Int, states: [Int?])] {
    let members = Set(wanted)
    return wanted.map(region(of:)).distinct.map { region in
      (region, [nil] + ends[region].map { states(activeWith: $0).first(where: members.contains) })
    }
  }
}
