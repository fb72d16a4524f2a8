// The types come from the specs beside this file. `run` changes those, and expects an error here.

func deliver() -> (Order.State, Parcel.State) {
  let awaiting: Order.AwaitingPayment = Order.start().checkOut()
  let shipped: Order.Shipped = awaiting.pay()
  let posted: Parcel.Posted = Parcel.start().post()
  return (shipped.machine.state, posted.machine.state)
}

let (order, parcel) = deliver()
print(order, parcel)
