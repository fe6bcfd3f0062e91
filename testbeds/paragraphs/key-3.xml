<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Key, draft 3</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>Someone looks for a key in all his pockets, and then begins again with the first. <subst><del>Shall we say</del><add>Must</add></subst> he believe that it has arrived in the meantime? Looking is what the hands do while we are at a loss. (So too in philosophy.)</p>
    </body>
  </text>
</TEI>
