import FSMModel

/// A valid Swift name. Users' text gets into generated code as one of these, as a string literal or
/// in a comment, and in no other way.
struct Identifier: Hashable, CustomStringConvertible {
  /// What needs backticks to be a name, unless it follows a dot or is a label.
  private static let keywords: Set<Substring> = Set(
    """
    any as associatedtype async await borrow break case catch class consume continue copy default \
    defer discard do each else enum extension fallthrough false fileprivate for func guard if \
    import in internal is nil operator precedencegroup private protocol public repeat rethrows \
    return some static struct super switch then throw throws true try typealias unsafe where \
    while yield
    """.split(separator: " "))

  /// The name as it is written after a dot, or as a label.
  let bare: String

  /// The name as it is written anywhere else.
  var description: String {
    Self.keywords.contains(bare[...]) ? "`\(bare)`" : bare
  }
}

extension String {
  /// The text in lower camel case, with nothing but letters and digits: "SIGN_IN" and "sign in" give
  /// "signIn". It may be empty, or start with a digit.
  var inCamelCase: String {
    let words: [String] = unicodeScalars.split { !$0.belongsInWord }.map(String.init)
    let isShouted: Bool = !contains(where: \.isLowercase)
    let spoken: [String] = isShouted ? words.map { $0.lowercased() } : words

    guard let first = spoken.first else { return "" }
    return first.withLowercaseStart + spoken.dropFirst().map(\.capitalizedFirst).joined()
  }

  /// "Idle" gives "idle", and "URLLoaded" gives "urlLoaded".
  private var withLowercaseStart: String {
    let capitals: Int = prefix(while: \.isUppercase).count
    let startsAnotherWord: Bool = capitals > 1 && dropFirst(capitals).first?.isLowercase == true
    let length: Int = startsAnotherWord ? capitals - 1 : capitals
    return prefix(length).lowercased() + dropFirst(length)
  }
}

extension Unicode.Scalar {
  fileprivate var belongsInWord: Bool {
    guard Spelling.continuesName(self) else { return false }
    return ![.connectorPunctuation, .format].contains(properties.generalCategory)
  }
}
