import Foundation

// An adapter for any number of generated machines. It plays the app's part: it runs the timers and
// keeps the calls that their outputs ask for. It shares no code with fsmcheck.

protocol Hosted {
  associatedtype State: RawRepresentable<String>
  associatedtype Event: Decodable

  init()
  var state: State { get }
  mutating func send(_ event: Event) -> Bool
}

/// A machine with the spec's names for its parts.
struct Subject {
  let name: String
  let type: any Hosted.Type
  let outputs: [String]
  let calls: [String]
}

/// "lookUp.success" is `lookUpSuccess`, and "0" is `_0`.
func swiftName(_ text: String) -> String {
  let words = text.split(separator: ".")
  let name =
    words[0] + words.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
  return name.first?.isNumber == true ? "_" + name : String(name)
}

func json(_ value: Any) -> Any {
  if let choice = value as? any RawRepresentable<String> { return choice.rawValue }

  let mirror = Mirror(reflecting: value)
  switch mirror.displayStyle {
  case .optional: return mirror.children.first.map { json($0.value) } ?? NSNull()
  case .collection: return mirror.children.map { json($0.value) }
  case .enum: return "\(value)"
  default: return value
  }
}

func properties(of value: Any) -> [String: Any] {
  Dictionary(uniqueKeysWithValues: Mirror(reflecting: value).children.map { ($0.label!, $0.value) })
}

extension Hosted {
  var leaves: [String] { state.rawValue.components(separatedBy: ", ") }

  mutating func send(_ name: String, _ arguments: Any) throws -> Bool {
    let data = try JSONSerialization.data(withJSONObject: [name: arguments])
    return send(try JSONDecoder().decode(Event.self, from: data))
  }
}

struct Instance {
  let subject: Subject
  var machine: any Hosted
  var now = 0
  var timers: [(name: String, deadline: Int)] = []
  var calls: [(id: Int, name: String, arguments: [String: Any])] = []
  var callCount = 0
  var emitted: [[String: Any]] = []

  init(_ subject: Subject) {
    self.subject = subject
    machine = subject.type.init()
    performOutputs()
  }

  mutating func send(_ event: String, _ arguments: Any = [String: Any]()) throws -> Bool {
    let isAccepted = try machine.send(swiftName(event), arguments)
    performOutputs()
    return isAccepted
  }

  mutating func wait(_ time: Int) throws {
    let end = now + time
    while let next = timers.min(by: { $0.deadline < $1.deadline }), next.deadline <= end {
      now = next.deadline
      timers.removeAll { $0.name == next.name }
      _ = try send(next.name.prefix(1).lowercased() + next.name.dropFirst() + "Fired")
    }
    now = end
  }

  mutating func answer(_ id: Int, with result: String) throws {
    let call = calls.remove(at: calls.firstIndex { $0.id == id }!)
    _ = try send("\(call.name).\(result)")
  }

  mutating func reply() -> [String: Any] {
    defer { emitted = [] }
    return [
      "state": machine.leaves,
      "data": properties(of: machine).filter { $0.key != "outputs" }.mapValues(json),
      "outputs": emitted,
      "pending": calls.map { ["id": $0.id, "name": $0.name, "args": $0.arguments] },
    ]
  }

  private mutating func performOutputs() {
    for output in properties(of: machine)["outputs"] as? [Any] ?? [] {
      let payload = Mirror(reflecting: output).children.first
      perform(payload?.label ?? "\(output)", payload.map { properties(of: $0.value) } ?? [:])
    }
  }

  private mutating func perform(_ output: String, _ arguments: [String: Any]) {
    if let name = subject.outputs.first(where: { swiftName($0) == output }) {
      emitted.append(["name": name, "args": arguments.mapValues(json)])
    } else if subject.calls.contains(output) {
      callCount += 1
      calls.append((callCount, output, arguments.mapValues(json)))
    } else if let delay = arguments["after"] as? Duration {
      let deadline = now + Int((delay / .milliseconds(1)).rounded())
      timers.append((String(output.trimmingPrefix("start")), deadline))
    } else {
      timers.removeAll { output == "cancel" + $0.name }
      calls.removeAll { output.lowercased() == "cancel" + $0.name.lowercased() }
    }
  }
}

func serve(_ subjects: [Subject]) throws {
  var instance: Instance!

  func reply(to request: [String: Any]) throws -> [String: Any] {
    var verdict: [String: Any] = [:]
    switch request["op"] as? String {
    case "hello":
      let offers = subjects.map {
        ["name": $0.name, "kind": "machine", "clock": true] as [String: Any]
      }
      return ["protocol": 1, "subjects": offers]
    case "start":
      instance = Instance(subjects.first { $0.name == request["subject"] as? String }!)
    case "send":
      let arguments = request["args"] ?? [String: Any]()
      verdict["accepted"] = try instance.send(request["event"] as! String, arguments)
    case "wait":
      try instance.wait(request["ms"] as! Int)
    default:
      try instance.answer(request["call"] as! Int, with: request["result"] as! String)
    }
    try instance.wait(0)
    return instance.reply().merging(verdict) { first, _ in first }
  }

  while let line = readLine() {
    let request = try JSONSerialization.jsonObject(with: Data(line.utf8)) as! [String: Any]
    let data = try JSONSerialization.data(withJSONObject: reply(to: request))
    FileHandle.standardOutput.write(data + [10])
  }
}
