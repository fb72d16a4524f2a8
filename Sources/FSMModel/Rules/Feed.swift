/// An input whose value is an output of another rule set: `input dish from Dish`.
///
/// It is `nil` where that has no outcome.
package struct Feed: Sendable {
  package var name: Name
  /// The rule set that gives it.
  package var source: Name
  /// The label of an argument of that one's outcome.
  package var output: Name

  package init(_ name: Name, from source: Name, output: Name? = nil) {
    self.name = name
    self.source = source
    self.output = output ?? Name(RuleSet.loneOutput, at: source.position)
  }
}

extension Feed: CustomStringConvertible {
  /// What follows `input`.
  package var description: String {
    let label: String =
      output.text == RuleSet.loneOutput ? "" : "." + Spelling.dottedName(output.text)
    return "\(Spelling.dottedName(name.text)) from \(Spelling.name(source.text))\(label)"
  }
}
