/// Parses request lines and remembers them, as nearly every line has been sent before.
struct RequestParser {
  /// Together these keep what is remembered to about ten megabytes of lines.
  private static let rememberedCountLimit: Int = 10_000
  private static let rememberedLengthLimit: Int = 1000

  private var remembered: [[UInt8]: AdapterRequest] = [:]

  mutating func request(from line: [UInt8]) throws -> AdapterRequest {
    if let request = remembered[line] { return request }

    let json = try JSON(parsing: line, file: "")
    let request: AdapterRequest = try WireFormat.request(from: json)
    if remembered.count < Self.rememberedCountLimit, line.count < Self.rememberedLengthLimit {
      remembered[line] = request
    }
    return request
  }
}
