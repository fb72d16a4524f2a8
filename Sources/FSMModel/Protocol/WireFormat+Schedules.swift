extension WireFormat {
  static func encode(_ schedule: Schedule) -> JSON {
    JSON([
      "choices": .ints(schedule.choices),
      "seed": schedule.seed.map(JSON.int),
      "trace": schedule.isTraced ? .bool(true) : nil,
    ])
  }

  static func schedule(from json: JSON) -> Schedule? {
    guard let choices = list(json["choices"] ?? .array([]), of: \.int), json.members != nil,
      choices.allSatisfy({ $0 >= 0 })
    else { return nil }
    return Schedule(choices, seed: json["seed"]?.int, isTraced: json["trace"]?.bool == true)
  }

  static func encode(_ report: ScheduleReport) -> JSON {
    let trace: [JSON] = report.trace.map { .strings([$0.task, $0.deed]) }
    return JSON([
      "choices": .ints(report.choices),
      "options": .ints(report.options),
      "trace": trace.isEmpty ? nil : .array(trace),
      "wakings": report.wakings == 0 ? nil : .int(report.wakings),
    ])
  }

  static func report(from json: JSON) -> ScheduleReport? {
    guard let choices = list(json["choices"], of: \.int),
      let options = list(json["options"], of: \.int),
      choices.elementsEqual(options, by: { $0 >= 0 && $0 < $1 }),
      let trace = list(json["trace"] ?? .array([]), of: line)
    else { return nil }
    let wakings: Int = json["wakings"]?.int ?? 0
    return ScheduleReport(choices: choices, options: options, trace: trace, wakings: wakings)
  }

  private static func line(from json: JSON) -> ScheduleReport.Line? {
    guard let words = list(json, of: \.string), words.count == 2 else { return nil }
    return ScheduleReport.Line(task: words[0], deed: words[1])
  }
}
