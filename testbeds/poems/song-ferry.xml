<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Last Ferry</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Last Ferry</head>
      <lg>
        <l>The lamps are lit along the quay,</l>
        <l>The gulls have gone to bed,</l>
        <l>And there is room for you and me</l>
        <l>Among the sacks of bread.</l>
      </lg>
      <lg>
        <l>The ferryman has coiled his rope,</l>
        <l>He whistles through his teeth;</l>
        <l>The moon is thin as kitchen soap,</l>
        <l>The tide runs black beneath.</l>
      </lg>
      <lg>
        <l>So row us over, row us slow,</l>
        <l>And let the town grow small;</l>
        <l>There is no other place to go,</l>
        <l>There is no other friend I know,</l>
        <l>So row us, once for all.</l>
      </lg>
    </body>
  </text>
</TEI>
