<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Lullaby for a Windy Night</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Lullaby for a Windy Night</head>
      <lg>
        <l>The wind is trying every door,</l>
        <l>He wants to come inside;</l>
        <l>But he has mud upon the floor</l>
        <l>Of all the countryside.</l>
      </lg>
      <lg>
        <l>So let him rattle at the latch</l>
        <l>And grumble in the flue,</l>
        <l>And pull the straws out of the thatch;</l>
        <l>He shall not come to you.</l>
      </lg>
      <lg>
        <l>Then sleep, my dear, the fire is low,</l>
        <l>The cat is on the stair;</l>
        <l>The wind has many miles to go,</l>
        <l>And many other roofs to blow,</l>
        <l>And morning will be fair.</l>
      </lg>
    </body>
  </text>
</TEI>
