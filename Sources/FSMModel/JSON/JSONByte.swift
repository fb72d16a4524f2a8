/// The bytes of JSON text that a literal would show badly.
enum JSONByte {
  static var quote: UInt8 { UInt8(ascii: "\"") }
  static var backslash: UInt8 { UInt8(ascii: "\\") }
  static var space: UInt8 { UInt8(ascii: " ") }
  static var tab: UInt8 { UInt8(ascii: "\t") }
  static var newline: UInt8 { UInt8(ascii: "\n") }
  static var carriageReturn: UInt8 { UInt8(ascii: "\r") }
  static var delete: UInt8 { 0x7F }

  /// U+00A0 in UTF-8.
  static var noBreakSpace: (first: UInt8, second: UInt8) { (0xC2, 0xA0) }
}
