import Examples
import FSMCheck

package func binaryGapAdapter() -> ReducerAdapter<BinaryGap, Int> {
  ReducerAdapter("BinaryGap", initial: .started, events: [0, 1]) { $0.reading($1) }
    .data { ["gap": $0.output] }
}
