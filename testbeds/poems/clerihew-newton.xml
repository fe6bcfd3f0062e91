<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Newton</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Newton</head>
      <lg>
        <l>Isaac Newton</l>
        <l>Went to bed with one boot on,</l>
        <l>Explaining to anyone who pressed</l>
        <l>That it tended to remain at rest.</l>
      </lg>
    </body>
  </text>
</TEI>
