<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Copy, draft 1</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>When I say that this page is a copy of that one, I do not mean that they <subst><del>look</del><add>are</add></subst> alike in every way. The ink is different, and so is the hand. I mean that whoever reads the one aloud will say the same as whoever reads the other.</p>
    </body>
  </text>
</TEI>
