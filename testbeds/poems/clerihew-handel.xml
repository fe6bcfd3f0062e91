<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Handel</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Handel</head>
      <lg>
        <l>George Frideric Handel</l>
        <l>Composed by one candle,</l>
        <l>Which is why, when it guttered and he could not find his pen,</l>
        <l>He just put in the Amen again.</l>
      </lg>
    </body>
  </text>
</TEI>
