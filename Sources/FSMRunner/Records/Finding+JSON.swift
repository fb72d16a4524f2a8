import FSMModel

/// A finding as `report.json` and run records hold it.
extension Finding {
  /// A code that is not known counts as an error, so that no finding is lost.
  init(json: JSON) {
    let position: SourcePosition? = json["file"]?.string.map { file in
      SourcePosition(
        file: file, line: max(1, json["line"]?.int ?? 1), column: max(1, json["column"]?.int ?? 1))
    }
    self.init(
      json["code"]?.string.flatMap(Code.init) ?? .mismatch,
      json["message"]?.string ?? "",
      at: position,
      path: json["path"]?.elements?.compactMap(Signal.init(step:)),
      inputs: json["inputs"]?.values,
      detail: json.strings("detail"))
  }

  package var json: JSON {
    JSON([
      "code": .string(code.rawValue),
      "severity": .string(severity),
      "message": .string(message),
      "subject": subject.map(JSON.string),
      "file": position.map { .string($0.file) },
      "line": position.map { .int($0.line) },
      "column": position.map { .int($0.column) },
      "path": path.map { .array($0.map(\.eventJSON)) },
      "inputs": inputs.map { JSON(values: $0) },
      "detail": detail.isEmpty ? nil : .strings(detail),
    ])
  }
}
