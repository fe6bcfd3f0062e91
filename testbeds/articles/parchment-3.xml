<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Parchment, version 3</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Parchment</head>
      <p>Parchment, a writing material prepared from the skin of sheep, goats or calves. It is not tanned, and it cockles in damp air. The finer kinds are called vellum.</p>
      <p>The skin is soaked in lime to loosen the hair, stretched on a wooden frame, scraped with a curved knife, and rubbed smooth with pumice and chalk. Binders arranged the leaves so that like faced like.</p>
      <p>Old writing was sometimes washed or scraped off and the leaf used again; such a manuscript is a palimpsest, and the lower text can often be recovered under ultraviolet light. Paper had replaced parchment for most purposes by the end of the fifteenth century.</p>
    </body>
  </text>
</TEI>
