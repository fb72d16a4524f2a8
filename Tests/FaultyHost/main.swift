import ExampleAdapters
import FSMCheck

// Serves a faulty twin of each example. The two that only serve as parts of others are sound.
await AdapterHost.serve([
  faultySignup(),
  faultySignupScreens(),
  faultyBinaryGap(),
  faultyLayoutFormat(),
  faultySearchFeed(),
  faultyTrafficLight(),
  faultyPassword(),
  faultyPostage(),
  faultyPayment(),
  fraudAdapter(),
  faultyOffers(),
  faultyDeepLinks(),
  faultySession(),
  mainWorkflowAdapter(),
  faultyCar(),
  faultyInbox(),
  faultyNavigator(),
  faultyConnection(),
  faultyTypeAhead(),
  faultyTokenStore(),
  faultyReconnector(),
  faultyUpload(),
  faultyWallet(),
  fragileAdapter(),
])
