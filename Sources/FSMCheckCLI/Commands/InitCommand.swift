import FSMModel
import Foundation

enum InitCommand: Command {
  static let name: String = "init"
  static let usage: String = ""
  static let summary: String = "Write a starter spec and settings under specs/, overwriting nothing"
  static let operandCount: ClosedRange<Int> = 0...0
  static let options: [Option] = []

  private static let starterFiles: KeyValuePairs<String, String> = [
    "specs/door.fsm": spec,
    "specs/\(Settings.fileName)": settings,
  ]

  static func run(_ arguments: Arguments) throws -> Verdict {
    var batch = FileBatch()
    var account = ""
    for (path, text) in starterFiles {
      if isTaken(path) {
        account += "Kept \(path), which was already there.\n"
      } else {
        batch.add(path, text: text)
        account += "Wrote \(path).\n"
      }
    }

    try batch.commit()
    try Terminal.write(account + advice)
    return .passed
  }

  /// Whether anything is there, even a link that leads nowhere.
  private static func isTaken(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0
  }

  private static let settings: String = """
    {
      "out": "../reports"
    }

    """

  private static let spec: String = """
    // Replace this with a machine of your own. Name its states and events as your Swift cases are named.
    machine Door {
      initial closed
      state closed, open, locked

      closed -> open on push
      open -> closed on pull
      closed -> locked on lock
      locked -> closed on unlock

      require can always reach open
    }

    scenario "a locked door stays shut" {
      lock -> locked
      push rejected
      unlock; push -> open
    }

    """

  private static let advice: String = """

    'fsmcheck specs/' now checks the spec alone. To check your code against it:

    1. Add to Package.swift, with the URL that you got fsmcheck from and the name of your own target:

         platforms: [.macOS(.v13), .iOS(.v16)],
         dependencies: [.package(url: "FSMCHECK_URL", branch: "main")],

         .executableTarget(
           name: "SpecHost",
           dependencies: ["MyLibrary", .product(name: "FSMCheck", package: "fsmcheck")]),

    2. Write Sources/SpecHost/main.swift, where next(_:_:) is your reducer and returns nil to reject:

         import FSMCheck
         import MyLibrary

         let door = ReducerAdapter("Door", initial: DoorState.closed, events: DoorEvent.allCases) { next($0, $1) }
         await AdapterHost.serve([door])

    3. Run 'swift package fsmcheck'. Or add these to specs/fsmcheck.json, and run 'fsmcheck specs/':

         "build": "swift build --product SpecHost",
         "adapter": "../.build/debug/SpecHost",

    """
}
