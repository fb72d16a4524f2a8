import Examples
import FSMCheck

package func layoutFormatAdapter() -> some MachineAdapter {
  ObjectAdapter(
    "LayoutFormat", events: LayoutRecognizer.Token.allCases,
    make: { LayoutRecognizer() }, send: { try $0.consume($1) }, state: { $0.place }
  )
  .rejects(.byThrowing(LayoutRecognizer.UnexpectedToken.self))
}
