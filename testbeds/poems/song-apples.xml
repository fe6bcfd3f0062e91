<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Apple Picking</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Apple Picking</head>
      <lg>
        <l>We set the ladders in the dew</l>
        <l>Before the wasps awoke,</l>
        <l>And all the valley lay in blue</l>
        <l>And smelt of chimney smoke.</l>
      </lg>
      <lg>
        <l>We filled the baskets to the brim,</l>
        <l>We filled our aprons too,</l>
        <l>And left the highest on the limb</l>
        <l>As pickers always do.</l>
      </lg>
      <lg>
        <l>Then leave one for the winter thrush,</l>
        <l>And leave one for the rain,</l>
        <l>And one to redden in the hush,</l>
        <l>And one to tumble in the brush</l>
        <l>And be a tree again.</l>
      </lg>
    </body>
  </text>
</TEI>
