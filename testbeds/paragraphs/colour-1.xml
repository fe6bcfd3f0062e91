<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Colour, draft 1</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>Try to remember the exact colour of a door that you passed every day as a child. Something comes, and you are sure of it. But with what could you compare it, now that the door has been <subst><del>burnt</del><add>painted over</add></subst>?</p>
    </body>
  </text>
</TEI>
