<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Copy, draft 3</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>Whoever reads the one page aloud will say the same words as whoever reads the other: that is <subst><del>all</del><add>what</add></subst> I mean when I call this a copy of that. The ink may be different, and the paper, and the hand.</p>
    </body>
  </text>
</TEI>
