<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Key, draft 1</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>A man looks for his key in every pocket, and then begins again with the first. Does he believe that it has arrived there in the meantime? He believes nothing; looking is simply what his hands do while he is <subst><del>afraid</del><add>at a loss</add></subst>.</p>
    </body>
  </text>
</TEI>
