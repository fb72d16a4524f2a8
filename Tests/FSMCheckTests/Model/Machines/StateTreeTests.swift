import FSMModel
import Testing

struct StateTreeTests {
  private let tree: StateTree

  init() throws {
    tree = try machine(
      """
      machine M {
        initial left
        state left { state idle; state deep { state idle }; history h }
        state right { state idle, "a.b" }
        state other { state "a.b" }
      }
      """
    ).states
  }

  @Test func onlyANameThatIsSharedIsWrittenWithItsPath() {
    #expect(
      tree.proper.map(tree.spelling) == [
        "left", "left.idle", "deep", "left.deep.idle", "right", "right.idle", #"right."a.b""#,
        "other", #"other."a.b""#,
      ])
  }

  @Test(arguments: [("left", "left.idle"), ("deep", "left.deep.idle"), ("right", "right.idle")])
  func aMentionMeansTheNearestState(scope: String, meant: String) throws {
    let block = try #require(tree.matches([scope]).first)
    let state = try tree.resolve(StateReference(["idle"], at: ModelText.start), scope: block)

    #expect(tree.name(of: state) == meant)
  }

  @Test(arguments: [
    ("deep.idle", ["left.deep.idle"]),
    ("a.b", ["right.a.b", "other.a.b"]),
    ("right.a.b", ["right.a.b"]),
    ("M.left", []),
  ])
  func aDotInAnAdaptersNameMayJoinNamesOrBePartOfOne(name: String, meant: [String]) {
    #expect(tree.matches(dotted: name).map(tree.name) == meant)
  }

  @Test(arguments: 0..<10)
  func containmentAgreesWithFollowingParents(seed: Int) throws {
    var generator = RandomMachine(seed: seed)
    let tree = try machine(generator.text()).states

    for state in tree.indices {
      let containing = tree.indices.filter { tree.contains(state, in: $0) }
      #expect(containing.reversed() == tree.ancestors(of: state))
    }
  }
}
