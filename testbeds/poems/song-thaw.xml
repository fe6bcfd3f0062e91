<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Thaw</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Thaw</head>
      <lg>
        <l>The ice has let the river go,</l>
        <l>The eaves begin to drip,</l>
        <l>And down the lane the last of snow</l>
        <l>Is sailing like a ship.</l>
      </lg>
      <lg>
        <l>The ewes are calling on the hill,</l>
        <l>The rooks are in the elm,</l>
        <l>And water hurries to the mill</l>
        <l>From all the sodden realm.</l>
      </lg>
      <lg>
        <l>So hang the blankets out to air</l>
        <l>And prop the window wide,</l>
        <l>And put a ribbon in your hair,</l>
        <l>For I have borrowed horse and mare</l>
        <l>And we have far to ride.</l>
      </lg>
    </body>
  </text>
</TEI>
