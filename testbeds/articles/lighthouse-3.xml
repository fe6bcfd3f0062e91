<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Lighthouse, version 3</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Lighthouse</head>
      <p>A lighthouse is a tower that shows a powerful light as an aid to navigation. It may mark a dangerous reef, a headland or the entrance to a harbour.</p>
      <p>Each lighthouse has its own pattern of flashes, called its character, so that a navigator who counts them can tell which one is in sight.</p>
      <p>The earliest lights were open fires of wood or coal. Oil lamps with polished reflectors replaced them late in the eighteenth century, and in the nineteenth, rings of glass prisms were arranged round the lamp to gather its light into a level beam. Most lamps are now electric.</p>
      <p>Keepers are no longer needed. The lamps switch themselves on at dusk, and since ships find their position by satellite, many towers have become museums.</p>
    </body>
  </text>
</TEI>
