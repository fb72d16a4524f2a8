/// Why the plugin stopped. SwiftPM prints the description.
enum PluginFailure: Error, CustomStringConvertible {
  case noSingleHost(found: [String], wanted: String?)
  case buildFailed(host: String, log: String)
  case commandFailed(status: Int32)

  var description: String {
    switch self {
    case .noSingleHost(let found, let wanted):
      let naming: String = wanted.map { " named \($0)" } ?? ""
      return "this package has \(found.count) adapter hosts\(naming); \(Self.advice(for: found))"
    case .buildFailed(let host, let log):
      return "\(host) did not build:\n\(log)"
    case .commandFailed(let status):
      return "fsmcheck exited with status \(status)"
    }
  }

  private static func advice(for hosts: [String]) -> String {
    guard !hosts.isEmpty else { return "'swift package fsmcheck init' shows how to add one" }
    return "choose with --host: " + hosts.joined(separator: ", ")
  }
}
