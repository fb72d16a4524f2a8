extension XMLVocabulary {
  /// What a decision may be made of, beside a table. The reader warns of each such decision.
  private static let otherLogic: Set<String> = [
    "literalExpression", "context", "invocation", "relation", "list", "functionDefinition",
    "conditional", "filter", "for", "every", "some",
  ]

  /// What says who decides and why, or is drawn for people.
  private static let commentary: Set<String> = [
    "description", "extensionElements", "textAnnotation", "association", "group", "knowledgeSource",
    "authorityRequirement", "knowledgeRequirement", "performanceIndicator", "organizationUnit",
    "elementCollection", "question", "allowedAnswers", "supportedObjective", "decisionMaker",
    "decisionOwner", "impactedPerformanceIndicator", "usingProcess", "usingTask", "annotation",
    "annotationEntry",
  ]

  static let dmn: XMLVocabulary = {
    let cell = Content(attributes: ["expressionLanguage", "typeRef"], children: ["text"])
    let definition = Content(
      attributes: ["name", "isCollection", "typeLanguage"],
      children: ["typeRef", "allowedValues", "typeConstraint", "itemComponent", "functionItem"])
    let needs: Set<String> = ["variable", "informationRequirement"]

    let elements: [String: Content] = [
      "definitions": Content(
        attributes: [
          "name", "namespace", "expressionLanguage", "typeLanguage", "exporter", "exporterVersion",
        ],
        children: [
          "decision", "businessKnowledgeModel", "decisionService", "inputData", "itemDefinition",
        ]),
      "itemDefinition": definition,
      "itemComponent": definition,
      "inputData": Content(attributes: ["name"], children: ["variable"]),
      "variable": Content(attributes: ["name", "typeRef"]),
      "decision": Content(
        attributes: ["name"], children: needs.union(otherLogic).union(["decisionTable"])),
      "businessKnowledgeModel": Content(
        attributes: ["name"], children: needs.union(["encapsulatedLogic"])),
      "encapsulatedLogic": Content(
        attributes: ["kind", "typeRef"],
        children: otherLogic.union(["formalParameter", "decisionTable"])),
      "informationRequirement": Content(children: ["requiredDecision", "requiredInput"]),
      "requiredDecision": Content(attributes: ["href"]),
      "requiredInput": Content(attributes: ["href"]),
      "decisionTable": Content(
        attributes: ["hitPolicy", "aggregation", "preferredOrientation", "outputLabel", "typeRef"],
        children: ["input", "output", "rule"]),
      "input": Content(children: ["inputExpression", "inputValues"]),
      "output": Content(
        attributes: ["name", "typeRef"], children: ["outputValues", "defaultOutputEntry"]),
      "rule": Content(children: ["inputEntry", "outputEntry"]),
      "inputExpression": cell, "inputValues": cell, "inputEntry": cell, "outputValues": cell,
      "outputEntry": cell, "defaultOutputEntry": cell, "allowedValues": cell,
      "typeConstraint": cell,
      "text": Content(hasText: true),
      "typeRef": Content(hasText: true),
    ]

    return XMLVocabulary(
      elements: elements,
      anywhere: Content(attributes: ["id", "label"], children: commentary),
      editors: [
        "dmndi", "di", "dc", "biodi", "camunda", "zeebe", "modeler", "kie", "drools", "triso",
        "trisodmn", "trisofeed", "sigExt", "flowable", "operaton",
      ])
  }()
}
