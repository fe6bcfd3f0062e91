<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Euclid</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Euclid</head>
      <lg>
        <l>Euclid of Alexandria</l>
        <l>Grew dandier and dandier,</l>
        <l>But could never get his collar to meet, however far produced,</l>
        <l>And felt ill used.</l>
      </lg>
    </body>
  </text>
</TEI>
