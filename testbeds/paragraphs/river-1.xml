<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>River, draft 1</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>We give the river one name from the spring to the sea, although no drop of it stays and even the bed wanders. The name is not a <subst><del>description</del><add>report</add></subst> of something that lasts. It is more like a post driven into the bank.</p>
    </body>
  </text>
</TEI>
