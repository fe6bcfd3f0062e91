<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Key, draft 2</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>A man looks for his key in all his pockets, and then begins again with the first. Shall we say he believes that it has arrived there in the meantime? He believes nothing <add>of the kind</add>; looking is what his hands do while he is at a loss.</p>
    </body>
  </text>
</TEI>
