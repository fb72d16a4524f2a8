import FSMCheck

/// An adapter for every example.
@MainActor
package func exampleAdapters() -> [any FSMAdapter] {
  [
    signupAdapter(),
    signupScreensAdapter(),
    binaryGapAdapter(),
    layoutFormatAdapter(),
    searchFeedAdapter(),
    trafficLightAdapter(),
    passwordAdapter(),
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
  ]
}
