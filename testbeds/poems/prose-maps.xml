<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>On Old Maps</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>On Old Maps</head>
      <p>An old map is most truthful where it is most wrong. The coast that its maker had sailed is merely accurate, and might have been drawn by anyone; but in the interior, where he had only hearsay and a space to fill, we learn what he hoped for and what he was afraid of.</p>
      <p>He hoped, as a rule, for a lake. It lies in the middle of every unknown country, with rivers leading conveniently to all the ports, and it took three centuries of thirsty walking to remove it.</p>
      <p>We have no such spaces left, and must put our lakes in the future instead, where they are just as blue and will be quite as much trouble to reach.</p>
    </body>
  </text>
</TEI>
