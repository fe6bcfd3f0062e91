<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Gutenberg</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Gutenberg</head>
      <lg>
        <l>Gutenberg, Johann,</l>
        <l>Was a most particular man.</l>
        <l>He would not let the soup be served until he had gone round to see</l>
        <l>That nobody had dropped an e.</l>
      </lg>
    </body>
  </text>
</TEI>
