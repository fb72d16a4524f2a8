import FSMModel
import FSMRunner
import Testing

struct GraphWalkerReaderTests {
  @Test func modelsAreJoinedAtTheirSharedStates() throws {
    let text = """
      {"name": "Shop", "models": [
        {"startElementId": "b", "actions": ["n = 0;"],
         "vertices": [{"id": "a", "name": "v_Home", "sharedState": "HOME"},
                      {"id": "b", "name": "v_Cart", "actions": ["seen = true;"]}],
         "edges": [{"name": "e_Go", "sourceVertexId": "a", "targetVertexId": "b", "guard": "n < 1"},
                   {"name": "e_Go", "sourceVertexId": "a", "targetVertexId": "a"},
                   {"sourceVertexId": "b", "targetVertexId": "a", "actions": "n++"}]},
        {"vertices": [{"id": "a", "name": "v_Start", "sharedState": "HOME"},
                      {"id": "b", "name": "v_Cart", "properties": {"blocked": true}}],
         "edges": [{"targetVertexId": "a", "actions": ["m = 2"]},
                   {"name": "e_Other", "sourceVertexId": "a", "targetVertexId": "b"}]}]}
      """
    let expected = """
      8:18: the vertex 'v_Start' on line 8 is the state 'v_Home' [lossy-import]
      9:18: 'v_Cart' is marked as blocked, but is checked like the rest [lossy-import]
      9:18: the vertex 'v_Cart' on line 9 is the state 'v_Cart2' [lossy-import]
      machine Shop {
        initial v_Cart
        state v_Home
        state v_Cart {
          entry do seen = true
        }
        state v_Cart2

        unhandled unspecified
        var n: Int = 0
        var m: Int = 2
        var seen: Bool = false

        v_Home -> v_Cart on e_Go if n < 1
        v_Home -> v_Home on e_Go
        v_Cart -> v_Home on v_Home do n += 1
        v_Home -> v_Cart2 on e_Other
      }
      """
    #expect(try importedText(text, as: "m.json") == expected)
  }

  @Test(arguments: [
    (
      #"{"models": []}"#,
      #"1:2: this JSON is not a state machine: GraphWalker's models have "vertices" [unsupported]"#
    ),
    (#"{"models": [{"vertices": [{"name": "a"}]}]}"#, #"1:28: this vertex has no "id" [syntax]"#),
    (
      #"{"models": [{"vertices": [], "edges": [{"id": "e"}]}]}"#,
      #"1:41: this edge has no "targetVertexId" [syntax]"#
    ),
    (
      #"{"models": [{"vertices": [], "edges": [{"targetVertexId": "a"}]}]}"#,
      "1:41: there is no vertex 'a' [unknown-name]"
    ),
  ])
  func eachFaultIsNamedAtItsObject(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.json") == expected)
  }

  @Test func theFixtureKeepsItsCounter() throws {
    #expect(
      try formatFixture("graphwalker.json").machine.spelledTransitions == [
        "v_Paused -> v_Playing on e_Play if plays != 2 do plays += 1",
        #"v_Playing -> v_Paused on e_Pause maybe "Math.random() > 0.5""#,
      ])
  }
}
