import FSMGraphviz
import FSMModel
import FSMRunner

/// How the commands other than `check` get at the model that they work on.
extension SpecSet {
  private static let mostNamesOffered: Int = 20

  /// Loads specs, showing what is wrong with them.
  static func valid(_ paths: [String]) throws -> SpecSet {
    let specs = SpecSet(paths: paths, loader: .withGraphviz)
    Terminal.report(specs.findings, sources: specs.sources)
    guard specs.isValid else { throw AlreadyReported() }
    return specs
  }

  /// The models that are written out, rather than left to be discovered.
  var writtenModels: [SubjectModel] { subjects.compactMap(\.model) }

  var writtenMachines: [Machine] {
    writtenModels.compactMap { model in
      guard case .machine(let machine) = model else { return nil }
      return machine
    }
  }

  /// The model of this name, or else the only one that no other is built from.
  func model(named name: String?) throws(Finding) -> SubjectModel {
    let models: [SubjectModel] = writtenModels
    return models[try choose(name, among: models.map(\.name.text), noun: "machine or rule set")]
  }

  /// What a command that takes either kind works on: a rule set only where no machine is meant.
  func ruleSet(meantBy name: String?) throws(Finding) -> RuleSet? {
    let isNamed: Bool = writtenModels.contains { $0.kind == .rules && $0.name.text == name }
    return isNamed || (writtenMachines.isEmpty && !writtenModels.isEmpty)
      ? try model(named: name).rules : nil
  }

  /// The machine of this name, or else the only one that no other is built from.
  func machine(named name: String?) throws(Finding) -> Machine {
    let machines: [Machine] = writtenMachines
    return machines[try choose(name, among: machines.map(\.name.text), noun: "machine")]
  }

  /// Returns an index of `names`.
  private func choose(_ name: String?, among names: [String], noun: String) throws(Finding) -> Int {
    guard !names.isEmpty else {
      let files: String = sources.keys.sorted().joined(separator: ", ")
      let advice: String =
        writtenModels.isEmpty ? "" : "; a rule set converts to fsm, csv or markdown"
      throw Finding(.usage, "there is no written \(noun) in \(files)\(advice)")
    }
    guard let name else { return try soleOutermost(among: names) }

    guard let index = names.firstIndex(of: name) else {
      let hint: String = NearestName.hint(name, names)
      throw Finding(.usage, "there is no \(noun) \(Spelling.cited(name))\(hint)")
    }
    return index
  }

  private func soleOutermost(among names: [String]) throws(Finding) -> Int {
    let parts = Set(subjects.flatMap(\.parts))
    let outermost: [Int] = names.indices.filter { !parts.contains(names[$0]) }
    guard outermost.count == 1 else {
      let offered: [String] = names.prefix(Self.mostNamesOffered).map(Spelling.cited)
      throw Finding(.usage, "say which with --subject: " + offered.joined(separator: ", "))
    }
    return outermost[0]
  }
}

extension SpecLoader {
  /// A loader that can read DOT too.
  static var withGraphviz: SpecLoader { SpecLoader(parseDOT: Graphviz.read) }
}
