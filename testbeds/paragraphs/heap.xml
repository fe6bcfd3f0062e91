<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Heap</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>Nobody can tell me which grain turns a little sand into a heap, and still the builder orders a heap and is not <subst><del>deceived</del><add>disappointed</add></subst> by what the cart brings.</p>
    </body>
  </text>
</TEI>
