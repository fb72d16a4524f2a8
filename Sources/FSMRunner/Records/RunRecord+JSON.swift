import FSMModel

/// Version 1 of the format of run records.
extension RunRecord {
  static let version: Int = 1

  /// Why some JSON cannot be read as a record.
  enum Defect: Error {
    case notARecord
    case newerVersion(Int)
    /// What it has at this key is not what the format has there.
    case damaged(key: String)
  }

  init(json: JSON) throws(Defect) {
    guard let subject = json["subject"]?.string, let version = json["version"]?.int else {
      throw .notARecord
    }
    guard version == Self.version else { throw .newerVersion(version) }

    let kind: SubjectKind = json["kind"]?.string.flatMap(SubjectKind.init) ?? .machine
    let body: Body
    if json["spec"] != nil {
      body = .check(try CheckRecord(json: json))
    } else if json["exchanges"] != nil {
      body = .assertion(try AssertionRecord(json: json, kind: kind))
    } else {
      throw .notARecord
    }
    self.init(subject: subject, kind: kind, body: body)
  }

  var json: JSON {
    let head = JSON([
      "version": .int(Self.version),
      "subject": .string(subject),
      "kind": .string(kind.rawValue),
    ])
    return switch body {
    case .check(let record): head.adding(record.json)
    case .assertion(let record): head.adding(record.json)
    }
  }
}

extension CheckRecord {
  fileprivate init(json: JSON) throws(RunRecord.Defect) {
    guard let fingerprint = json["spec"]?.string else { throw .damaged(key: "spec") }
    guard let evidence = json["evidence"], evidence.members != nil else {
      throw .damaged(key: "evidence")
    }

    self.init(
      fingerprint: fingerprint,
      shard: try json["shard"].map(Self.shard),
      discovered: json["discovered"]?.string,
      hasClock: json["clock"]?.bool == true,
      evidence: try RecordedEvidence(json: evidence))
  }

  private static func shard(from json: JSON) throws(RunRecord.Defect) -> CheckOptions.Shard {
    let numbers: [Int] = json.elements?.compactMap(\.int) ?? []
    guard numbers.count == 2, let shard = CheckOptions.Shard(index: numbers[0], count: numbers[1])
    else { throw .damaged(key: "shard") }
    return shard
  }

  fileprivate var json: JSON {
    JSON([
      "spec": .string(fingerprint),
      "shard": shard.map { .ints([$0.index, $0.count]) },
      "discovered": discovered.map(JSON.string),
      "clock": hasClock ? .bool(true) : nil,
      "evidence": evidence.json,
    ])
  }
}

extension AssertionRecord {
  fileprivate init(json: JSON, kind: SubjectKind) throws(RunRecord.Defect) {
    let failure: String? = json["failure"]?.string
    let exchanges: [Exchange] = try json.checkedList("exchanges").map(Exchange.init)

    // An assertion that passed has asked something, and only what its subject can be asked.
    let fits: Bool = exchanges.enumerated().allSatisfy { index, exchange in
      switch exchange.request {
      case .start: kind == .machine
      case .send, .wait: kind == .machine && index > 0
      case .evaluate: kind == .rules
      case .hello, .answer, .together, .scheduled: false
      }
    }
    guard fits, !exchanges.isEmpty || failure != nil else { throw .damaged(key: "exchanges") }

    self.init(test: json["test"]?.string ?? "assertion", failure: failure, exchanges: exchanges)
  }

  fileprivate var json: JSON {
    JSON([
      "test": .string(test),
      "failure": failure.map(JSON.string),
      "exchanges": .array(exchanges.map(\.json)),
    ])
  }
}

extension AssertionRecord.Exchange {
  fileprivate init(json: JSON) throws(RunRecord.Defect) {
    guard let pair = json.elements, pair.count == 2,
      let request = try? WireFormat.request(from: pair[0]),
      let reply = try? WireFormat.reply(from: pair[1], to: request)
    else { throw .damaged(key: "exchanges") }

    switch reply {
    case .machine(let shown): self.init(request: request, observation: .machine(shown))
    case .rules(let shown): self.init(request: request, observation: .rules(shown))
    case .error(let error): self.init(request: request, observation: .breakdown(.threw(error)))
    case .restless(let cause):
      self.init(request: request, observation: .breakdown(.restless(cause)))
    case .subjects, .unusable: throw .damaged(key: "exchanges")
    }
  }

  fileprivate var json: JSON {
    let reply: AdapterReply =
      switch observation {
      case .machine(let shown): .machine(shown)
      case .rules(let shown): .rules(shown)
      case .breakdown(let breakdown): .error(breakdown.explanation ?? "")
      }
    return .array([WireFormat.encode(request), WireFormat.encode(reply)])
  }
}

extension JSON {
  /// The elements of the array at a key. An array that is left out is empty.
  func list(_ key: String) -> [JSON] {
    self[key]?.elements ?? []
  }

  /// The same, for an array that a verdict rests on: anything else in its place is an error.
  func checkedList(_ key: String) throws(RunRecord.Defect) -> [JSON] {
    guard let value = self[key] else { return [] }
    guard let elements = value.elements else { throw .damaged(key: key) }
    return elements
  }

  func strings(_ key: String) -> [String] {
    list(key).compactMap(\.string)
  }

}
