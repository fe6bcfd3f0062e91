<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Cork</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Cork</head>
      <p>Cork is the outer bark of an evergreen oak that grows round the western Mediterranean. It is light, springy and almost proof against water, since it consists of closed cells filled with air.</p>
      <p>The tree is first stripped when it is about twenty-five years old, and then every nine years. The work is done in summer with a small axe, and does no harm if the living layer beneath is not cut.</p>
      <p>The slabs are seasoned, boiled and pressed flat. The best are punched into stoppers for bottles, and the waste is ground up for floor tiles and floats.</p>
    </body>
  </text>
</TEI>
