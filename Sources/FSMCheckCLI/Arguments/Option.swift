import FSMModel
import FSMRunner

/// A flag or an option. The parser, the help, the completions and `fsmcheck.json` all work from
/// these.
struct Option: Sendable, Hashable {
  /// The values that it takes.
  enum Kind: Hashable {
    case flag, text, path, command, shard
    case whole(ClosedRange<Int>)
    case number(ClosedRange<Double>)
    case choice([String])
  }

  let name: String
  /// What stands for its value in the help. A flag has none.
  let placeholder: String
  let kind: Kind
  let help: String

  init(_ name: String, _ placeholder: String = "", _ kind: Kind = .flag, help: String) {
    self.name = name
    self.placeholder = placeholder
    self.kind = kind
    self.help = help
  }

  var isShort: Bool { name.count == 1 }

  /// As it is written on a command line.
  var spelling: String { (isShort ? "-" : "--") + name }

  /// Its key in `fsmcheck.json`: its name in camel case.
  var key: String {
    let words: [String] = name.split(separator: "-").map(String.init)
    return words[0] + words.dropFirst().map(\.capitalizedFirst).joined()
  }

  func accepts(_ value: String) -> Bool {
    switch kind {
    case .flag: Bool(value) != nil
    case .text, .path, .command: !value.isEmpty
    case .shard: CheckOptions.Shard(argument: value) != nil
    case .whole(let range): Int(argument: value).map(range.contains) ?? false
    case .number(let range): Double(argument: value).map(range.contains) ?? false
    case .choice(let choices): choices.contains(value)
    }
  }

  /// What it accepts, to follow "needs" in a message.
  var requirement: String {
    switch kind {
    case .flag: "true or false"
    case .text, .path, .command: "some text"
    case .shard: "I/N, with I from 1 to N"
    case .whole(let range) where range.lowerBound == .min: "a whole number"
    case .whole(let range):
      "a whole number from \(range.lowerBound) to \(Spelling.grouped(range.upperBound))"
    case .number(let range): "a number from \(range.lowerBound) to \(range.upperBound)"
    case .choice(let choices): "one of " + choices.joined(separator: ", ")
    }
  }
}

extension Int {
  /// Allows underscores, as in `1_000_000`.
  init?(argument: String) {
    self.init(argument.filter { $0 != "_" })
  }
}

extension Double {
  /// Allows a percent sign, which changes nothing.
  init?(argument: String) {
    self.init(argument.hasSuffix("%") ? String(argument.dropLast()) : argument)
  }
}

extension CheckOptions.Shard {
  /// Reads `I/N`.
  init?(argument: String) {
    let parts: [Substring] = argument.split(separator: "/", omittingEmptySubsequences: false)
    guard parts.count == 2, let index = Int(parts[0]), let count = Int(parts[1]) else { return nil }
    self.init(index: index, count: count)
  }
}
