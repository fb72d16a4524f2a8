import Testing

struct UnreadTextTests {
  @Test(arguments: ["digraph { c -> d }", "\"", "/*", "<x", "digraph { c"])
  func whatFollowsOneFilesGraphIsNotReadAsTheNextFile(rest: String) throws {
    let workspace = try Workspace([
      "first.dot": "digraph { a -> b } " + rest,
      "second.dot": "digraph { x -> y; y -> z; z -> x }",
    ])
    let outcome = try workspace.run("first.dot", "second.dot", "--model-only")
    #expect(outcome.subjects.map { $0["configurations"]?.int } == [2, 3], "\(outcome.output)")
  }
}
