import FSMModel

/// A table, with all those of its file that feed it.
package struct FedTable {
  package var table: RuleSet
  package let feeders: [RuleSet]

  /// Makes its feeders' inputs the table's own, as another spec may give those tables other
  /// types.
  /// Throws unless each input and output of the block after `from` is a column.
  mutating func adoptDeclarations(of importer: RuleSet) throws(Finding) {
    var columns: Set<String> = Set(table.inputs.map(\.name.text))
    table.inputs += feeders.flatMap(\.inputs).filter { columns.insert($0.name.text).inserted }

    for input in importer.inputs where !columns.contains(input.name.text) {
      throw .unknown("input", input.name, among: columns)
    }

    let labels: [String] = table.outputLabels + [table.headingOfLoneOutput].compactMap(\.self)
    for output in importer.outputs where !labels.contains(output.name.text) {
      throw .unknown("output", output.name, among: labels)
    }
  }
}
