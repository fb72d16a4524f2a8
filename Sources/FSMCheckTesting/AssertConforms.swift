import FSMRunner
import Foundation

/// Checks an implementation against its spec: the model, the scenarios, and generated tests.
///
/// If its task is cancelled, as by a time limit, it stops and fails, saying how far it got.
///
/// - Parameters:
///   - spec: A file or folder, from the root of the package.
///   - extraStates: Also runs a suite that finds every fault in an implementation with up to this
///     many more states.
///   - strict: Fails on warnings, which are otherwise printed.
public func assertConforms(
  _ adapter: some FSMAdapter, to spec: String, extraStates: Int? = nil, seed: Int = 0,
  strict: Bool = false,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column
) async {
  var options = CheckOptions()
  options.focus = .subject(adapter.name)
  options.extraStates = extraStates.map { min(max(0, $0), CheckOptions.mostExtraStates) }
  options.seed = seed
  options.isStrict = strict

  let site = CallSite(fileID: fileID, filePath: filePath, line: line, column: column)
  await site.check(adapter, against: SpecLocator.path(spec, from: filePath), options: options)
}

/// Checks an implementation against the spec at a file URL.
public func assertConforms(
  _ adapter: some FSMAdapter, to spec: URL, extraStates: Int? = nil, seed: Int = 0,
  strict: Bool = false,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column
) async {
  await assertConforms(
    adapter, to: spec.absoluteURL.path, extraStates: extraStates, seed: seed, strict: strict,
    fileID: fileID, filePath: filePath, line: line, column: column)
}

/// Checks an implementation against a spec among a bundle's resources, as tests on a device must.
public func assertConforms(
  _ adapter: some FSMAdapter, to spec: String, in bundle: Bundle, extraStates: Int? = nil,
  seed: Int = 0, strict: Bool = false,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath,
  line: UInt = #line, column: UInt = #column
) async {
  let path: String = SpecLocator.path(spec, in: bundle)
  await assertConforms(
    adapter, to: path, extraStates: extraStates, seed: seed, strict: strict,
    fileID: fileID, filePath: filePath, line: line, column: column)
}
