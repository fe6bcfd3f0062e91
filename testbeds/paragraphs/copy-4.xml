<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Copy, draft 4</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>To call this page a copy of that one is not to say that they are alike in every way. <del>The ink is different.</del> It is to say that whoever reads the one aloud will say the same words as whoever reads the other. But who taught them to read?</p>
    </body>
  </text>
</TEI>
