<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Bread without Bought Yeast (TEI)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Bread without Bought Yeast</head>
      <div n="1">
        <head>The starter</head>
        <p>Flour and water left in a warm kitchen will begin to bubble within a week. Wild yeasts supply the gas, and bacteria the acid that gives the loaf its taste. This <term>starter</term> will last for years if part is thrown away and replaced every few days.</p>
      </div>
      <div n="2">
        <head>Baking</head>
        <p>The dough rises slowly, and is usually mixed the evening before. It is ready for the oven when:</p>
        <list rend="bulleted">
          <item>it has grown by about half;</item>
          <item>it trembles if the bowl is tapped;</item>
          <item>the dent of a finger fills only gradually.</item>
        </list>
        <p>The baker slashes the top and bakes it under a lid, so that steam keeps the crust soft while the loaf expands. It should cool before it is cut.</p>
      </div>
    </body>
  </text>
</TEI>
