import Examples
import FSMCheck

package func circuitBreakerAdapter() -> some MachineAdapter {
  ObjectAdapter(
    "CircuitBreaker", events: CircuitBreaker.Event.allCases,
    make: { CircuitBreaker() }, send: { $0.record($1) }, state: { $0.state }
  )
  .data { ["failures": $0.failures] }
}
