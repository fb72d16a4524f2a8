import Examples
import FSMCheck

package func layoutFormatAdapter() -> some MachineAdapter {
  ObjectAdapter(
    "LayoutFormat",
    events: LayoutRecognizer.Token.allCases,
    make: { LayoutRecognizer() },
    send: { recognizer, token in try recognizer.consume(token) },
    state: { recognizer in recognizer.place }
  )
  .rejects(.byThrowing(LayoutRecognizer.UnexpectedToken.self))
}
