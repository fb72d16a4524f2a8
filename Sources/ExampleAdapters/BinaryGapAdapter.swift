import Examples
import FSMCheck

package func binaryGapAdapter() -> ReducerAdapter<BinaryGap, Int> {
  ReducerAdapter("BinaryGap", initial: .started, events: [0, 1]) { state, bit in
    state.reading(bit)
  }
  .data { state in ["gap": state.output, "run": state.run] }
}
