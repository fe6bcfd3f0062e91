<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Goat of Kildare</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Goat of Kildare</head>
      <lg>
        <l>A studious goat from Kildare</l>
        <l>Ate half of a set of Voltaire;</l>
        <l>When they asked, was it good,</l>
        <l>He said, <q>Better than wood,</q></l>
        <l>And went on to the leg of the chair.</l>
      </lg>
    </body>
  </text>
</TEI>
