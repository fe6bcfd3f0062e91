<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Weaver</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Weaver</head>
      <lg>
        <l>My mother wove in brown and grey,</l>
        <l>Her mother wove in white,</l>
        <l>And I have worked the livelong day</l>
        <l>To get the crimson right.</l>
      </lg>
      <lg>
        <l>The shuttle goes, the shuttle comes,</l>
        <l>The treadle beats the time,</l>
        <l>And I have blisters on my thumbs</l>
        <l>And seven stairs to climb.</l>
      </lg>
      <lg>
        <l>But over one and under one</l>
        <l>Is all there is to learn;</l>
        <l>And when the bolt of cloth is done</l>
        <l>I mean to wear it in the sun</l>
        <l>And make the people turn.</l>
      </lg>
    </body>
  </text>
</TEI>
