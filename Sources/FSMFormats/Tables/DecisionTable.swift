import FSMModel

/// A decision table as any format lays it out. Its cells are still text.
struct DecisionTable {
  struct Column {
    var name: Name
    /// What the file says of its values. Without that, they show their own type.
    var type: ValueType?
    /// A cell that lists the values that it allows, or gives their range.
    var allowed: LocatedText?
  }

  struct Row {
    var name: Name
    /// Whether it applies only where no other row does.
    var isDefault: Bool = false
    /// A cell for each input, and one for each output.
    var tests: [LocatedText]
    var results: [LocatedText]
  }

  var policy: RuleSet.Policy
  var dialect: CellParser.Dialect
  /// Two columns may test the same input.
  var inputs: [Column] = []
  var outputs: [Column] = []
  var rows: [Row] = []

  /// The label of an output in the outcomes.
  func label(ofOutput index: Int) -> Name {
    let name: Name = outputs[index].name
    return outputs.count == 1 ? Name(RuleSet.loneOutput, at: name.position) : name
  }

  /// Gives columns the types that a spec declares for them.
  mutating func adoptTypes(from declared: RuleSet) {
    for index in inputs.indices {
      guard let type = declared.inputs.type(of: inputs[index].name) else { continue }
      inputs[index] = Column(name: inputs[index].name, type: type)
    }
  }

  mutating func adoptOutputTypes(from declared: RuleSet) {
    for index in outputs.indices {
      let names: [Name] = [outputs[index].name, label(ofOutput: index)]
      guard let type = names.lazy.compactMap(declared.outputs.type(of:)).first else { continue }
      outputs[index] = Column(name: outputs[index].name, type: type)
    }
  }
}

extension [TypedName] {
  fileprivate func type(of name: Name) -> ValueType? {
    first { $0.name.text == name.text }?.type
  }
}
