import FSMAnalysis
import FSMCheck
import FSMModel

/// Plays models as if they were implementations. Where a spec leaves a choice, the seed makes it.
package final class ModelServer: RequestServer {
  private struct Instance {
    let machine: Machine
    let configuration: Configuration
  }

  private let models: [SubjectModel]
  private let showsState: Bool
  private var random: SeededRandom
  private var instance: Instance?

  package init(_ models: [SubjectModel], showsState: Bool = true, seed: Int = 0) {
    self.models = models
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
    case .hello: .subjects(models.map(Self.offer(of:)))
    case .start(let subject): start(subject)
    case .send(let event): send(event)
    case .evaluate(let subject, let inputs): evaluate(subject, for: inputs)
    }
  }

  private static func offer(of model: SubjectModel) -> SubjectOffer {
    let events: [Signal]? = model.machine.map { Alphabet($0).inputs }
    return SubjectOffer(name: model.name.text, kind: model.kind, events: events)
  }

  private func model(named name: String) -> SubjectModel? {
    models.count == 1 ? models[0] : models.first { $0.name.text == name }
  }

  private func start(_ subject: String) -> AdapterReply {
    guard let machine = model(named: subject)?.machine else {
      return .unusable(Wording.noModel(of: .machine, named: subject))
    }
    return take(oneOf: machine.starts(), in: machine, isStart: true)
  }

  private func send(_ event: Signal) -> AdapterReply {
    guard let instance else { return .unusable(Wording.noInstance) }

    let steps: [Step] = instance.machine.steps(from: instance.configuration, onForeign: event)
    return take(oneOf: steps, in: instance.machine, isStart: false)
  }

  private func take(oneOf steps: [Step], in machine: Machine, isStart: Bool) -> AdapterReply {
    let step: Step = steps[random.below(steps.count)]
    if let fault = step.fault { return .error(fault.message) }
    instance = Instance(machine: machine, configuration: step.configuration)

    var reply = MachineReply(accepted: isStart ? nil : step.isHandled, outputs: step.outputs)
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
