<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>River, draft 2</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>We give a river one name from its spring to the sea, though no drop of it stays and even its bed wanders. The name is no report of something that lasts; it is a post driven into the bank<add>, to which we tie our boats</add>.</p>
    </body>
  </text>
</TEI>
