<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Austen</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Austen</head>
      <lg>
        <l>Miss Jane Austen</l>
        <l>Never went to Boston.</l>
        <l>She considered that three or four families and a ball</l>
        <l>Were all.</l>
      </lg>
    </body>
  </text>
</TEI>
