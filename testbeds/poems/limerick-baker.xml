<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Baker of Rye</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Baker of Rye</head>
      <lg>
        <l>There once was a baker of Rye</l>
        <l>Who put too much yeast in a pie;</l>
        <l>It went up in the night</l>
        <l>To a worrying height,</l>
        <l>And was last seen just north of the sky.</l>
      </lg>
    </body>
  </text>
</TEI>
