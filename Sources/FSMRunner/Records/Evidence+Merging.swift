import FSMAnalysis
import FSMLanguage
import FSMModel
import Foundation

extension Evidence {
  /// Adds another run's evidence. A scenario that both ran counts once, with its worse verdict.
  mutating func add(_ other: Evidence, repeatsCount: Bool = false) {
    let known: [[AnyHashable]: Int] = Dictionary(
      findings.enumerated().map { ([$1.code, $1.position, $1.message], $0) }
    ) { $1 }
    findings += other.findings.filter { known[[$0.code, $0.position, $0.message]] == nil }
    for scenario in other.scenarios {
      if let index = scenarios.firstIndex(where: { $0.name.text == scenario.name.text }),
        !repeatsCount
      {
        if scenario.verdict > scenarios[index].verdict { scenarios[index] = scenario }
      } else {
        scenarios.append(scenario)
      }
    }
    generated.formUnion(other.generated)
    disagreements = (disagreements + other.disagreements).distinct
    eventsSent += other.eventsSent
    compared.formUnion(other.compared)
    unseen = (unseen + other.unseen).distinct
    ranGeneratedTests = ranGeneratedTests || other.ranGeneratedTests
  }
}
