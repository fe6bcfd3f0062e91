<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Parchment, version 1</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Parchment</head>
      <p>Parchment is a writing material made from the skin of sheep, goats or calves. Unlike leather it is not tanned. The finer kinds are called vellum.</p>
      <p>The skin is soaked in lime for several days to loosen the hair, and is then stretched on a wooden frame. While it dries the maker scrapes it with a curved knife, tightening the cords from time to time, and at last rubs it smooth with pumice. The hair side remains darker than the flesh side.</p>
      <p>Because it was costly, old writing was sometimes washed off and the leaf used again. Such a manuscript is a palimpsest. Paper had taken the place of parchment for most purposes by the end of the fifteenth century.</p>
    </body>
  </text>
</TEI>
