<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Scribe of Dundee</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Scribe of Dundee</head>
      <lg>
        <l>A weary old scribe of Dundee</l>
        <l>Had copied as far as page three,</l>
        <l>When his cat, for a lark,</l>
        <l>Left a paw-printed mark,</l>
        <l>Which is now known as manuscript C.</l>
      </lg>
    </body>
  </text>
</TEI>
