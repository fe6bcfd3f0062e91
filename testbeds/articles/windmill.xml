<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Windmill</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Windmill</head>
      <p>A windmill is a machine that uses sails to draw power from the wind, chiefly for grinding corn or lifting water from low ground.</p>
      <p>In the post mill, which is the oldest European kind, the whole body is turned by hand to face the weather. In the tower mill only the cap moves, and from the eighteenth century a small wheel at the back did this without the help of the miller.</p>
      <p>The sails drive a pair of stones through wooden gears. Steam took away most of the trade, but a number of mills have been repaired and are worked for visitors.</p>
    </body>
  </text>
</TEI>
