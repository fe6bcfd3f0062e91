<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Colour, draft 2</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>Try to recall the exact colour of a door which you passed daily as a child. Something comes, and you are <add>quite</add> sure of it. But the door has been painted over; with what, now, could you compare it?</p>
    </body>
  </text>
</TEI>
