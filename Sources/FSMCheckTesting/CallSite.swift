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
        let place: SourceLocation = SourceLocation(
          fileID: id, filePath: filePath.description, line: max(1, Int(line)), column: max(1, Int(column)))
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

/// Finds specs for tests.
enum SpecLocator {
  /// A path from the root of the package that holds the calling file; failing that, from any folder above that file.
  static func path(_ path: String, from caller: StaticString) -> String {
    guard !path.hasPrefix("/") else { return path }
    let folders: [String] = sequence(first: SpecFiles.folder(of: caller.description)) {
      $0.count > 1 ? SpecFiles.folder(of: String($0.dropLast())) : nil
    }.map { $0 }
    let root: String? = folders.first { FileManager.default.fileExists(atPath: $0 + "Package.swift") }
    let candidates: [String] = (root.map { [$0] } ?? folders + [""]).map { SpecFiles.resolve(path, in: $0) }
    return candidates.first(where: FileManager.default.fileExists) ?? candidates[0]
  }

  /// A resource, which a build may have moved out of its folder to the top of the bundle.
  static func path(_ path: String, in bundle: Bundle) -> String {
    let candidates: [String] = [path, SpecFiles.baseName(of: path)].map {
      SpecFiles.resolve($0, in: bundle.resourcePath ?? bundle.bundlePath)
    }
    return candidates.first(where: FileManager.default.fileExists) ?? candidates[0]
  }
}
