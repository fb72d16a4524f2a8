@_exported import FSMCheck
import FSMRunner
import Foundation

#if canImport(Testing)
  import Testing
#endif
#if canImport(XCTest)
  import XCTest
#endif

/// The line of a test that made an assertion.
struct CallSite {
  let fileID: StaticString
  let filePath: StaticString
  let line: UInt
  let column: UInt

  /// Where `FSMCHECK_RUNS` asks for run records to go.
  static var recordFolder: String? {
    ProcessInfo.processInfo.environment["FSMCHECK_RUNS"].flatMap { $0.isEmpty ? nil : $0 }
  }

  /// Fails the running test. Each framework silently ignores the other's failures, so this asks which is running.
  /// It must be called on the test's own task.
  func fail(_ message: String) {
    #if canImport(Testing)
      // Without XCTest, or in a detached task while Swift Testing runs, an issue still fails the run.
      if Test.current != nil || CommandLine.arguments.contains("swift-testing") {
        let id: String = fileID.description.contains("/") ? fileID.description : "Tests/\(fileID)"
        let place = SourceLocation(
          fileID: id, filePath: filePath.description, line: max(1, Int(line)),
          column: max(1, Int(column)))
        Issue.record(Comment(rawValue: message), sourceLocation: place)
        return
      }
    #endif
    #if canImport(XCTest)
      XCTFail(message, file: filePath, line: line)
    #else
      preconditionFailure(message, file: filePath, line: line)
    #endif
  }

  /// Writes a run record where they are asked for. One that is lost would hide a result, so that fails the test.
  func keep(_ record: @autoclosure () -> RunRecord?) {
    guard let folder = Self.recordFolder else { return }
    do { try record()?.write(to: folder) } catch { fail(error.message) }
  }
}
