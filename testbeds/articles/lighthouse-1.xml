<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Lighthouse, version 1</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Lighthouse</head>
      <p>A lighthouse is a tower that shows a light to guide ships at night. It may mark a dangerous rock, a headland or the entrance to a harbour.</p>
      <p>The earliest lights were open fires of wood or coal, which burned a great deal of fuel and could hardly be seen in bad weather. Oil lamps with polished reflectors replaced them in the eighteenth century. In the nineteenth, rings of glass prisms were arranged round the lamp so as to gather nearly all of its light into a level beam.</p>
      <p>Each lighthouse has its own pattern of flashes, so that a sailor who counts them can tell which one he sees. The keepers trim the wicks, wind the clockwork that turns the lens, and sound a horn in fog.</p>
    </body>
  </text>
</TEI>
