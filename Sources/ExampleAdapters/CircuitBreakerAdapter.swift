import Examples
import FSMCheck

package func circuitBreakerAdapter() -> some MachineAdapter {
  ObjectAdapter(
    "CircuitBreaker",
    events: CircuitBreaker.Event.allCases,
    make: { CircuitBreaker() },
    send: { breaker, event in breaker.record(event) },
    state: { breaker in breaker.state }
  )
  .data { breaker in ["failures": breaker.failures] }
}
