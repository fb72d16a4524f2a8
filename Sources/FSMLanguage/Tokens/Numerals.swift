import FSMModel

extension TextCursor {
  /// Takes a number. A unit of time after it is left, to be read as a word.
  mutating func takeNumeral() -> String {
    var ahead: TextCursor = self
    let whole: String = ahead.takeNumberWithLetters()
    let digits = String(whole.unicodeScalars.prefix { $0.isDigit || $0 == "_" || $0 == "." })
    let hasUnit: Bool = TimeUnit(rawValue: String(whole.dropFirst(digits.count))) != nil

    let numeral: String = hasUnit ? digits : whole
    skip(numeral.unicodeScalars.count)
    return numeral
  }

  /// Takes a number with any letters that cling to it, so that `2fast` is one mistake.
  private mutating func takeNumberWithLetters() -> String {
    var numeral: String = take(while: Spelling.continuesName)

    // A dot with no digit after it starts a range or a member.
    if current == ".", peek(1)?.isDigit == true {
      skip()
      numeral += "." + take(while: Spelling.continuesName)
    }

    let awaitsExponent: Bool = numeral.hasSuffix("e") || numeral.hasSuffix("E")
    if awaitsExponent, let sign = current, sign == "-" || sign == "+" {
      skip()
      numeral += String(sign) + take(while: Spelling.continuesName)
    }
    return numeral
  }
}

extension Value {
  private static let hexadecimalPrefix: String = "0x"
  /// What people write for a unit of time, in any case.
  private static let otherUnits: Set<String> = [
    "ns", "us", "µs", "ms", "msec", "millis", "s", "sec", "secs", "second", "seconds", "m", "min",
    "mins", "minute", "minutes", "h", "hr", "hrs", "hour", "hours", "d", "day", "days",
  ]

  /// The number that a numeral stands for.
  ///
  /// The magnitude of `Int.min` gives `Int.min`. Only its negative is an `Int`, which the parser
  /// sees to.
  init(numeral: String, at position: SourcePosition) throws(Finding) {
    let digits: String = numeral.filter { $0 != "_" }

    if let whole = Self.wholeNumber(digits) {
      self = .int(whole)
    } else if digits == String(Int.min.magnitude) {
      self = .int(.min)
    } else if digits.allSatisfy(\.isNumber) {
      throw .tooLargeForInt(numeral, at: position)
    } else if let real = Double(digits), real.isFinite {
      self = .double(real)
    } else {
      let isTime: Bool = Self.otherUnits.contains(numeral.drop { !$0.isLetter }.lowercased())
      let advice: String =
        isTime
        ? "the units of time are ms, s, min and h"
        : "put a name that starts with a digit in double quotes"
      throw Finding(.syntax, "\(Spelling.cited(numeral)) is not a number; \(advice)", at: position)
    }
  }

  private static func wholeNumber(_ digits: String) -> Int? {
    guard digits.hasPrefix(hexadecimalPrefix) else { return Int(digits) }
    return Int(digits.dropFirst(hexadecimalPrefix.count), radix: 16)
  }
}

extension Finding {
  static func tooLargeForInt(_ numeral: String, at position: SourcePosition) -> Finding {
    Finding(.type, "\(Spelling.cited(numeral)) is too large for an Int", at: position)
  }
}

extension Unicode.Scalar {
  var isDigit: Bool { ("0"..."9").contains(self) }
}
