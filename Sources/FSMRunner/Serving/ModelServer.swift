import FSMAnalysis
import FSMCheck
import FSMModel

/// Plays models as if they were implementations. Where a spec leaves a choice, the seed makes it.
package final class ModelServer: RequestServer {

  private let models: [SubjectModel]
  /// What the scenarios of each subject do, by its name.
  private let scenarios: [String: [Scenario]]
  private let showsState: Bool
  private var random: SeededRandom
  private var instance: ServedInstance?

  package init(
    _ models: [SubjectModel], scenarios: [String: [Scenario]] = [:], showsState: Bool = true,
    seed: Int = 0
  ) {
    self.models = models
    self.scenarios = scenarios
    self.showsState = showsState
    random = SeededRandom(seed: seed)
  }

  package var isolation: (any Actor)? { nil }

  package func finish() {}

  package func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply? {
    reply(to: request)
  }

  package func reply(to request: AdapterRequest) -> AdapterReply {
    switch request {
    case .hello: .subjects(models.map(offer(of:)))
    case .start(let subject): start(subject)
    case .send, .wait, .answer, .together: carryOut(request)
    case .scheduled: .unusable(Wording.noSchedules)
    case .evaluate(let subject, let inputs): evaluate(subject, for: inputs)
    }
  }

  /// It offers a clock and events together only where the specs have a use for them.
  private func offer(of model: SubjectModel) -> SubjectOffer {
    var offer = SubjectOffer(name: model.name.text, kind: model.kind)
    guard let machine = model.machine else { return offer }

    let spelled: [Signal] = scenarios[offer.name, default: []].flatMap(\.signals)
    offer.events = Alphabet(machine).inputs.filter { machine.answers[$0.name] == nil }
    offer.hasClock = !machine.timers.isEmpty || spelled.contains { $0.time != nil }
    offer.takesEventsTogether = machine.isAsynchronous || spelled.contains(where: \.isTogether)
    return offer
  }

  private func model(named name: String) -> SubjectModel? {
    models.count == 1 ? models[0] : models.first { $0.name.text == name }
  }

  private func start(_ subject: String) -> AdapterReply {
    guard let machine = model(named: subject)?.machine else {
      return .unusable(Wording.noModel(of: .machine, named: subject))
    }
    instance = ServedInstance(of: machine)
    return take(oneOf: machine.starts(), in: machine, isStart: true)
  }

  private func carryOut(_ request: AdapterRequest) -> AdapterReply {
    guard let machine = instance?.machine, let configuration = instance?.configuration else {
      return .unusable(Wording.noInstance)
    }
    guard let signal = instance?.signal(for: request) else { return .unusable(Wording.noSuchCall) }

    return take(
      oneOf: machine.steps(from: configuration, onForeign: signal), in: machine, isStart: false)
  }

  private func take(oneOf steps: [Step], in machine: Machine, isStart: Bool) -> AdapterReply {
    let step: Step = steps[random.below(steps.count)]
    if let fault = step.fault { return .error(fault.message) }
    instance?.take(step)

    var reply = MachineReply(outputs: step.outputs)
    if !isStart, !step.isInevitable { reply.accepted = step.isHandled }
    if !machine.calls.isEmpty { reply.pending = instance?.pending }
    guard showsState else { return .machine(reply) }

    reply.states = step.configuration.leaves.map(machine.states.name)
    if machine.passesThrough {
      reply.via = machine.statesPassed(by: step.route).map(machine.states.name)
    }
    if !machine.variables.isEmpty {
      reply.data = machine.data(in: step.configuration)
    }
    return .machine(reply)
  }

  private func evaluate(_ subject: String, for given: [String: Value]) -> AdapterReply {
    guard let ruleSet = model(named: subject)?.rules else {
      return .unusable(Wording.noModel(of: .rules, named: subject))
    }

    do {
      var inputs: [String: Value] = [:]
      for input in ruleSet.inputs {
        let name: Name = input.name
        inputs[name.text] = try input.admit(given[name.text] ?? .null, at: name.position)
      }

      let result: RuleResult = try ruleSet.evaluate(inputs)
      let grades: [String: Double]? = ruleSet.policy == .chain ? result.grades : nil
      return .rules(RuleReply(outcomes: result.outcomes, grades: grades))
    } catch {
      return .error(error.message)
    }
  }
}
