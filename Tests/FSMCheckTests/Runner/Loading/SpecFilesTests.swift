import FSMModel
import FSMRunner
import Foundation
import Testing

struct SpecFilesTests {
  @Test func aFolderMeansEachOfItsSpecsOnceInOrder() throws {
    let names = ["b.fsm", "a/z.FSM", "a/notes.md", ".hidden/c.fsm", "c.mmd"]
    let workspace = try Workspace(Dictionary(uniqueKeysWithValues: names.map { ($0, "") }))
    let root = workspace.path + "/"
    try FileManager.default.createSymbolicLink(atPath: root + "a/loop", withDestinationPath: "..")

    let found = try SpecFiles.find([root, root + "a", root + "b.fsm", root + "c.mmd"])

    #expect(found == [root + "a/z.FSM", root + "b.fsm", root + "c.mmd"])
  }

  @Test(arguments: [
    ("gone", "there is no file or folder 'gone' [usage]"),
    ("docs", "there are no .fsm files in 'docs', so nothing would be checked [usage]"),
  ])
  func aPathThatMeansNoFileIsRefused(path: String, error: String) throws {
    let workspace = try Workspace(["docs/notes.md": ""])
    let root = workspace.path + "/"

    let finding = try #require(throws: Finding.self) { try SpecFiles.find([root + path]) }

    #expect(SpecProbe.line(for: finding).replacing(root, with: "") == error)
  }

  @Test(arguments: [
    ("a#b.md", "a#b.md", nil),
    ("a#b.md#c#d", "a#b.md", "c#d"),
    ("gone#b#c", "gone#b", "c"),
    ("gone", "gone", nil),
  ])
  func aFragmentStartsWhereTheNameOfAFileEnds(path: String, file: String, chosen: String?) throws {
    let workspace = try Workspace(["a#b.md": ""])

    let parts = SpecFiles.splitFragment(path, in: workspace.path)

    #expect(parts.file == workspace.path + "/" + file)
    #expect(parts.chosen == chosen)
  }

  @Test(arguments: [
    ("../b/./c", "x/y", "x/b/c"),
    ("../../c", "x/", "../c"),
    ("..", "x", "x/.."),
    ("/a/../b", "x", "/a/../b"),
    ("./a", "", "./a"),
  ])
  func aRelativePathIsTidied(path: String, folder: String, resolved: String) {
    #expect(SpecFiles.resolve(path, in: folder) == resolved)
  }

  @Test func dotsAfterALinkAreKept() throws {
    let workspace = try Workspace(["deep/inner/a": "", "deep/b": ""])
    let link = workspace.path + "/link"
    try FileManager.default.createSymbolicLink(atPath: link, withDestinationPath: "deep/inner")

    #expect(SpecFiles.resolve("../b", in: link) == link + "/../b")
  }
}
