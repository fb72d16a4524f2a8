import FSMLanguage
import FSMModel

/// The 64-bit FNV-1a hash, which unlike `Hasher` is the same in every process.
package enum Fingerprint {
  package static func of(_ text: String) -> String {
    String(
      text.utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 },
      radix: 16)
  }
}
