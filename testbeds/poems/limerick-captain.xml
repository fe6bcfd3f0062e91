<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Captain of Deal</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Captain of Deal</head>
      <lg>
        <l>A cautious sea captain of Deal</l>
        <l>Was never once seen at the wheel;</l>
        <l>He would stay on the shore,</l>
        <l>With a bolt on the door,</l>
        <l>And send orders by way of a seal.</l>
      </lg>
    </body>
  </text>
</TEI>
