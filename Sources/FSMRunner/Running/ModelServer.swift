import FSMAnalysis
import FSMCheck
import FSMModel

/// Plays models as if they were implementations. Where a spec leaves a choice, the seed makes it.
package final class ModelServer: RequestServer {
  private let models: [SubjectModel]
  private let showsState: Bool
  private var random: SeededRandom
  private var running: (machine: Machine, configuration: Configuration)?

  package init(_ models: [SubjectModel], showsState: Bool = true, seed: Int = 0) {
    (self.models, self.showsState, random) = (models, showsState, SeededRandom(seed: seed))
  }

  package var isolation: (any Actor)? { nil }

  package func finish() {}

  package func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply? {
    reply(to: request)
  }

  package func reply(to request: AdapterRequest) -> AdapterReply {
    switch request {
    case .hello:
      return .subjects(
        models.map { model in
          guard case .machine(let machine) = model else {
            return SubjectOffer(name: model.name.text, kind: .rules)
          }
          return SubjectOffer(
            name: model.name.text, kind: .machine, events: Alphabet(machine).inputs)
        })
    case .start(let subject):
      guard case .machine(let machine) = model(named: subject) else {
        return .unusable("there is no machine \(Spelling.cited(subject))")
      }
      return take(machine.starts(), of: machine, isStart: true)
    case .send(let event):
      guard let (machine, configuration) = running else {
        return .unusable("there is no instance; send \"start\" first")
      }
      return take(machine.steps(from: configuration, onForeign: event), of: machine, isStart: false)
    case .evaluate(let subject, let given):
      guard case .rules(let rules) = model(named: subject) else {
        return .unusable("there is no rule set \(Spelling.cited(subject))")
      }
      do {
        var inputs: [String: FSMValue] = [:]
        for input in rules.inputs {
          inputs[input.name.text] = try input.admit(
            given[input.name.text] ?? .null, at: input.name.position)
        }
        let result: RuleResult = try rules.evaluate(inputs)
        return .rules(
          RuleReply(outcomes: result.outcomes, grades: rules.policy == .chain ? result.grades : nil)
        )
      } catch { return .error(error.message) }
    }
  }

  private func model(named name: String) -> SubjectModel? {
    models.count == 1 ? models[0] : models.first { $0.name.text == name }
  }

  private func take(_ steps: [Step], of machine: Machine, isStart: Bool) -> AdapterReply {
    let step: Step = steps[random.below(steps.count)]
    if let fault = step.fault { return .error(fault.message) }
    running = (machine, step.configuration)
    var reply = MachineReply(accepted: isStart ? nil : step.isHandled, outputs: step.outputs)
    if showsState {
      reply.states = step.configuration.leaves.map(machine.states.name)
      reply.via =
        machine.passesThrough ? machine.statesPassed(by: step.route).map(machine.states.name) : nil
      reply.data = machine.variables.isEmpty ? nil : machine.data(in: step.configuration)
    }
    return .machine(reply)
  }
}
