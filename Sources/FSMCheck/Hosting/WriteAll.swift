import Foundation

/// Writes every byte, or returns false and leaves the reason in `errno`.
package func writeAll(_ bytes: [UInt8], to descriptor: Int32) -> Bool {
  var unwritten: ArraySlice<UInt8> = bytes[...]
  while !unwritten.isEmpty {
    let count: Int = unwritten.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
    if count >= 0 {
      unwritten = unwritten.dropFirst(count)
    } else if errno != EINTR {
      return false
    }
  }
  return true
}
