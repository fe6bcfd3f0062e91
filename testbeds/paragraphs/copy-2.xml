<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Copy, draft 2</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>When I call this page a copy of that one, I do not mean that they are alike in every way. The ink is different, <add>the paper is different,</add> and so is the hand. I mean that whoever reads the one aloud will say the same <add>words</add> as whoever reads the other.</p>
    </body>
  </text>
</TEI>
