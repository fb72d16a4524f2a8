import FSMModel

extension Timeline {
  /// One row of the picture.
  private struct Band {
    let name: [String]
    /// For each step that is shown.
    let texts: [[String]]
    /// A timer or a call has a bar under its texts.
    var lane: Lane?
    var tint: Diagram.Tint = .slate

    var height: Int {
      let lines: Int = (texts + [name]).map(\.count).max() ?? 1
      return lines * Canvas.lineHeight + 2 * padding + (lane == nil ? 0 : barHeight + padding)
    }
  }

  private static let mostSteps: Int = 10
  private static let mostLanes: Int = 16
  private static let textWidth: Int = 22
  private static let padding: Int = 6
  private static let barHeight: Int = 8

  /// The last steps. The very last is the wrong one.
  private var shownSteps: Range<Int> { moments.indices.suffix(Self.mostSteps) }

  package var svg: String {
    var canvas = Canvas(title: finding.message, subtitles: subtitles)
    let bands: [Band] = bands
    let nameWidth: Int = Canvas.width(of: bands.flatMap(\.name)) + 3 * Self.padding
    let widths: [Int] = (0..<shownSteps.count).map { place in
      Canvas.width(of: bands.flatMap { $0.texts[place] }) + 4 * Self.padding
    }
    let edges: [Int] = (0...widths.count).map { place in
      Canvas.margin + nameWidth + widths.prefix(place).reduce(0, +)
    }

    var top: Int = canvas.bottom + Canvas.margin
    let wrong = Canvas.Box(
      x: edges[widths.count - 1], y: top, width: widths[widths.count - 1],
      height: bands.reduce(0) { $0 + $1.height })
    canvas.group(class: "wrong", tooltip: [finding.message]) {
      $0.draw(wrong, fill: Diagram.Tint.vermilion.fill, outline: Diagram.Tint.vermilion.ink)
    }

    for band in bands {
      canvas.group(class: "lane", tooltip: []) { draw(band, at: top, between: edges, on: &$0) }
      top += band.height
    }
    return canvas.svg
  }

  private var subtitles: [String] {
    var subtitles: [String] = ["What the spec says happens at each step. Time is not to scale."]
    if shownSteps.lowerBound > 0 {
      subtitles.append("Only the last \(Self.mostSteps) steps are shown.")
    }

    return subtitles
  }

  // MARK: - Bands

  private var bands: [Band] {
    func band(_ name: String, _ text: (Int, Moment) -> String?) -> Band {
      let texts: [[String]] = shownSteps.map { step in
        text(step, moments[step])?.wrappedWhole(at: Self.textWidth) ?? []
      }
      return Band(name: name.wrappedWhole(at: Self.textWidth), texts: texts)
    }

    func bands(_ lanes: [Lane], tint: Diagram.Tint) -> [Band] {
      lanes.filter(isShown).suffix(Self.mostLanes).map { lane in
        var band: Band = band(lane.name) { step, _ in lane.marks[step] }
        band.lane = lane
        band.tint = tint
        return band
      }
    }

    let last: Int = moments.count - 1
    let steps: Band = band("step") { step, _ in
      (step == 0 ? "start" : "\(step)") + (step == last ? " ✗ goes wrong" : "")
    }
    let clock: [Band] = moments[last].clock == 0 ? [] : [band("clock") { Spelling.time($1.clock) }]

    // Events that are sent together each have a lane.
    let mostTogether: Int = shownSteps.map { moments[$0].signal?.events.count ?? 0 }.max() ?? 0
    let events: [Band] = (0..<max(1, mostTogether)).map { place in
      band(place == 0 ? "event" : "together with") { _, moment in
        guard let signal = moment.signal else { return nil }
        return (signal.isTogether ? signal.events : [signal]).dropFirst(place).first?.description
      }
    }

    return [steps] + clock + events
      + bands(timers.inKeyOrder.map(\.value), tint: .amber)
      + bands(calls.map(\.lane), tint: .blue)
      + [band("spec") { $1.outcome }]
  }

  private func isShown(_ lane: Lane) -> Bool {
    lane.phase != .idle || shownSteps.contains { lane.marks[$0] != nil }
  }

  // MARK: - Drawing

  private func draw(_ band: Band, at top: Int, between edges: [Int], on canvas: inout Canvas) {
    let width: Int = edges[edges.count - 1] - Canvas.margin
    canvas.draw(
      Canvas.Box(x: Canvas.margin, y: top, width: width, height: 1), fill: NeutralColor.rule)
    canvas.write(band.name, x: Canvas.margin, y: top + Self.padding, isBold: true)

    for (lines, left) in zip(band.texts, edges) {
      canvas.write(lines, x: left + Self.padding, y: top + Self.padding, color: band.tint.ink)
    }
    if let lane = band.lane {
      let y: Int = top + band.height - Self.padding - Self.barHeight
      drawBars(of: lane, at: y, between: edges, tint: band.tint, on: &canvas)
    }
  }

  /// A step happens a little way into its column, under the start of its text. A stale call's bar
  /// is hollow.
  private func drawBars(
    of lane: Lane, at y: Int, between edges: [Int], tint: Diagram.Tint, on canvas: inout Canvas
  ) {
    let points: [Int] = edges.dropLast().map { $0 + 2 * Self.padding }
    let stops: [Int] = [edges[0]] + points + [edges[edges.count - 1]]

    for place in stops.indices.dropLast() {
      let width: Int = stops[place + 1] - stops[place]
      let bar = Canvas.Box(x: stops[place], y: y, width: width, height: Self.barHeight)

      switch lane.phase(after: shownSteps.lowerBound + place - 1) {
      case .running: canvas.draw(bar, fill: tint.ink)
      case .stale: canvas.draw(bar, fill: "white", outline: tint.ink, isDashed: true)
      case .idle: break
      }
    }

    for (step, x) in zip(shownSteps, points) where lane.marks[step] != nil {
      let tick = Canvas.Box(x: x - 2, y: y - 3, width: 4, height: Self.barHeight + 6)
      canvas.draw(tick, fill: NeutralColor.text)
    }
  }
}
