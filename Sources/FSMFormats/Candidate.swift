import FSMModel

/// A machine that a file holds. It is not read yet, so that the faults of one that is not wanted
/// do not matter.
struct Candidate {
  var name: String
  /// What else it may be chosen by: its title, or the heading above it.
  var aliases: [String] = []
  var read: () throws -> MachineSpec
}

extension Candidate {
  init(_ machine: MachineSpec) {
    self.init(name: machine.name.text) { machine }
  }
}

/// The machines of one file.
struct CandidateList {
  private let candidates: [Candidate]
  let names: CandidateNames

  init(_ candidates: [Candidate]) {
    self.candidates = candidates
    names = CandidateNames(candidates.map { (name: $0.name, aliases: $0.aliases) })
  }

  func read(at index: Int) throws -> MachineSpec {
    var machine: MachineSpec = try candidates[index].read()
    machine.name.text = names.all[index]
    return machine
  }

  func readAll() throws -> [MachineSpec] {
    try candidates.indices.map(read(at:))
  }
}

/// Names that tell the machines, or the tables, of one file apart.
struct CandidateNames {
  /// A name that comes again has a number after it: `Door`, `Door 2`.
  let all: [String]
  private let titles: [[String]]

  init(_ candidates: [(name: String, aliases: [String])]) {
    var counts: [String: Int] = [:]
    titles = candidates.map { [$0.name] + $0.aliases }
    all = candidates.map { candidate in
      let count: Int = counts[candidate.name, default: 0] + 1
      counts[candidate.name] = count
      return count == 1 ? candidate.name : "\(candidate.name) \(count)"
    }
  }

  /// Finds one by a name, or by its number, counting from 1.
  func index(of chosen: String) -> Int? {
    if let named = index(ofName: chosen) { return named }
    guard let number = Int(chosen), number > 0, number <= all.count else { return nil }
    return number - 1
  }

  /// Finds one by its exact name, or by a loose spelling of a name or an alias.
  func index(ofName name: String) -> Int? {
    let wanted: String = Self.slug(name)
    return all.firstIndex(of: name) ?? titles.firstIndex { $0.contains { Self.slug($0) == wanted } }
  }

  /// What a heading has in common with a link to it.
  private static func slug(_ text: String) -> String {
    text.lowercased().filter { $0.isLetter || $0.isNumber }
  }
}

extension Finding {
  private static let listedChoices: Int = 8

  /// The error that the path after `from` leads to none, or to several.
  package static func notOne(_ noun: String, among names: [String], in path: Name) -> Finding {
    var message = "\(path.cited) has \(Spelling.count(names.count, noun))"
    if !names.isEmpty {
      let choices: [String] = names.prefix(listedChoices).map {
        Spelling.quoted("\(path.text)#\($0)")
      }
      message += "; write \(choices.joined(separator: " or "))"
    }
    return Finding(.unknownName, message, at: path.position)
  }
}
