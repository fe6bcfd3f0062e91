<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Printer of Ghent</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Printer of Ghent</head>
      <lg>
        <l>A short-sighted printer of Ghent</l>
        <l>Set little of what he was sent;</l>
        <l>But the critics all said,</l>
        <l>Of the nonsense they read,</l>
        <l>It was <emph>deeper</emph> than what had been meant.</l>
      </lg>
    </body>
  </text>
</TEI>
