<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Tide, version 2</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Tide</head>
      <p>The tide is the periodic rise and fall of the sea, caused by the gravity of the moon and, to a lesser degree, of the sun. On most coasts there are two high waters a day, each about fifty minutes later than on the day before.</p>
      <p>At new and full moon the two bodies pull in one line and the range is greatest: these are spring tides. At the quarters they pull at right angles and give the weaker neap tides.</p>
      <p>The height depends very much on the shape of the shore. In an enclosed sea it may be only a few centimetres, while in a narrowing estuary it may exceed twelve metres, enough to drive a power station.</p>
    </body>
  </text>
</TEI>
