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

/// The machines of one file, with names that tell them apart.
struct CandidateList {
  private let candidates: [Candidate]
  /// A name that comes again has a number after it: `Door`, `Door 2`.
  let names: [String]

  init(_ candidates: [Candidate]) {
    var counts: [String: Int] = [:]
    self.candidates = candidates
    names = candidates.map { candidate in
      let count: Int = counts[candidate.name, default: 0] + 1
      counts[candidate.name] = count
      return count == 1 ? candidate.name : "\(candidate.name) \(count)"
    }
  }

  /// Finds a machine by its exact name, by a loose spelling of a name or an alias, or by its
  /// number, counting from 1.
  func index(of chosen: String) -> Int? {
    if let exact = names.firstIndex(of: chosen) { return exact }

    let wanted: String = Self.slug(chosen)
    let loose: Int? = candidates.firstIndex { candidate in
      ([candidate.name] + candidate.aliases).contains { Self.slug($0) == wanted }
    }
    if let loose { return loose }

    guard let number = Int(chosen), number > 0, number <= candidates.count else { return nil }
    return number - 1
  }

  func read(at index: Int) throws -> MachineSpec {
    var machine: MachineSpec = try candidates[index].read()
    machine.name.text = names[index]
    return machine
  }

  func readAll() throws -> [MachineSpec] {
    try candidates.indices.map(read(at:))
  }

  /// What a heading has in common with a link to it.
  private static func slug(_ text: String) -> String {
    text.lowercased().filter { $0.isLetter || $0.isNumber }
  }
}
