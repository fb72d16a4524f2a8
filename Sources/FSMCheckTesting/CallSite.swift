@_exported import FSMCheck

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

  /// Fails the running test. It must be called on the test's own task.
  ///
  /// Each framework silently ignores the other's failures, so this asks which is running.
  func fail(_ message: String) {
    #if canImport(Testing)
      // In a detached task there is no current test, but an issue still fails the run.
      if Test.current != nil || CommandLine.arguments.contains("swift-testing") {
        Issue.record(Comment(rawValue: message), sourceLocation: sourceLocation)
        return
      }
    #endif

    #if canImport(XCTest)
      XCTFail(message, file: filePath, line: line)
    #else
      preconditionFailure(message, file: filePath, line: line)
    #endif
  }

  #if canImport(Testing)
    /// Swift Testing traps on a file ID with no module in it, and on a line or column below 1.
    private var sourceLocation: SourceLocation {
      let hasModule: Bool = fileID.description.contains("/")
      return SourceLocation(
        fileID: hasModule ? fileID.description : "Tests/\(fileID)",
        filePath: filePath.description,
        line: max(1, Int(line)),
        column: max(1, Int(column)))
    }
  #endif
}
