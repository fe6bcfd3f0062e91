<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Sundial</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Sundial</head>
      <p>A sundial is an instrument that tells the hour by the position of a shadow. The part that casts the shadow is called the gnomon, and in most dials its edge is set parallel to the axis of the earth.</p>
      <p>The lines must be drawn for the latitude of the place, so that a dial which is moved far to the north or south will no longer be right.</p>
      <p>Even a good dial differs from the clock by as much as a quarter of an hour at certain seasons, because the sun does not appear to travel at an even pace. A table of corrections is often engraved on the plate.</p>
    </body>
  </text>
</TEI>
