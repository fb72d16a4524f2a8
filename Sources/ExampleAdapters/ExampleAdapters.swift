import FSMCheck

/// An adapter for every example.
@MainActor
package func exampleAdapters() -> [any FSMAdapter] {
  var adapters: [any FSMAdapter] = [
    signupAdapter(),
    signupScreensAdapter(),
    binaryGapAdapter(),
    layoutFormatAdapter(),
    searchFeedAdapter(),
    trafficLightAdapter(),
    passwordAdapter(),
    postageAdapter(),
    paymentAdapter(),
    fraudAdapter(),
    offersAdapter(),
    deepLinksAdapter(),
    sessionAdapter(),
    mainWorkflowAdapter(),
    carAdapter(),
    circuitBreakerAdapter(),
    inboxAdapter(),
    navigatorAdapter(),
    connectionAdapter(),
    tokenStoreAdapter(),
    reconnectorAdapter(),
    uploadAdapter(),
    walletAdapter(),
  ]
  if #available(macOS 14, iOS 17, tvOS 17, watchOS 10, *) {
    adapters.append(typeAheadAdapter())
  }
  return adapters
}
