<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Gardener of Leeds</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Gardener of Leeds</head>
      <lg>
        <l>A kind-hearted woman of Leeds</l>
        <l>Could not bear to be hard on the weeds;</l>
        <l>Now her house can be found</l>
        <l>By a faint kettle sound</l>
        <l>From the midst of an acre of reeds.</l>
      </lg>
    </body>
  </text>
</TEI>
