import Testing

struct XMLScannerTests {
  @Test func quotesEntitiesAndAsidesAreUnderstood() throws {
    let text = """
      <?xml version="1.0"?>
      <!DOCTYPE scxml [ <!ENTITY unused "x"> ]>
      <scxml name = “Curly”>
        <?editor a > b?><!-- <state id="no"/> -->
        <script><![CDATA[sign = '<']]></script>
        <state id='a&amp;&#98;&#x63;&d' ></state >
      </scxml>
      <!-- The end -->
      """
    let expected = """
      machine Curly {
        initial "a&bc&d"
        state "a&bc&d"

        ordered
        unhandled ignored
        var sign: String = "<"
      }
      """
    #expect(try importedText(text, as: "m.scxml") == expected)
  }

  @Test(arguments: [
    ("words", "1:1: not valid XML: expected an element [syntax]"),
    ("<a/><b/>", "1:5: not valid XML: there is more after the root element [syntax]"),
    ("< a/>", "1:2: not valid XML: expected an element's name [syntax]"),
    ("<a b/>", "1:5: not valid XML: expected an attribute or '>' [syntax]"),
    ("<a b=c/>", "1:6: not valid XML: expected a value in quotes [syntax]"),
    ("<a b='c", "1:8: not valid XML: the file ends too early (expected ''') [syntax]"),
    ("<a b='1' b='2'/>", "1:15: not valid XML: 'b' is given twice [syntax]"),
    (
      "<a>\n<b>",
      "2:4: not valid XML: the file ends too early (<b> on line 2 is never closed) [syntax]"
    ),
    ("<a>\n</b>", "2:4: not valid XML: expected the end of <a> from line 1 [syntax]"),
    ("<a></a b>", "1:8: not valid XML: expected '>' [syntax]"),
    ("<a><!-- open", "1:13: not valid XML: the file ends too early (expected '-->') [syntax]"),
    (
      "<a>&e;</a>",
      "1:4: the entity '&e;' is not one of XML's own, and no other is ever resolved [unsupported]"
    ),
  ])
  func malformedXMLIsRefusedWhereItGoesWrong(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.scxml") == expected)
  }
}
