<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Organist of Crewe</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Organist of Crewe</head>
      <lg>
        <l>An organist living in Crewe</l>
        <l>Could play only hymn forty-two;</l>
        <l>So at weddings and wakes,</l>
        <l>With the same few mistakes,</l>
        <l>He would solemnly see the thing through.</l>
      </lg>
    </body>
  </text>
</TEI>
