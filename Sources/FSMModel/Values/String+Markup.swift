extension String {
  /// The text for XML and HTML, in an element or an attribute. What XML cannot hold at all is
  /// spelt as an escape.
  package var markup: String {
    var result = ""
    for scalar in unicodeScalars {
      switch scalar {
      case "&": result += "&amp;"
      case "<": result += "&lt;"
      case ">": result += "&gt;"
      case "\"": result += "&quot;"
      case "\n": result += "&#10;"
      case " "..."~": result.unicodeScalars.append(scalar)
      default: result += Spelling.printable(String(scalar))
      }
    }
    return result
  }
}
