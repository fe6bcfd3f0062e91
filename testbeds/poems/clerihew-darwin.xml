<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Darwin</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Darwin</head>
      <lg>
        <l>Darwin, Charles,</l>
        <l>Kept out of snarls</l>
        <l>By remembering, whenever a bishop came to terms,</l>
        <l>An appointment with some worms.</l>
      </lg>
    </body>
  </text>
</TEI>
