<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Watchtower (part)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Watchtower</head>
      <stage>The top of a tower. Night.</stage>
      <sp>
        <speaker>Queen</speaker>
        <l>Look east again, and tell me what you see.</l>
      </sp>
      <sp>
        <speaker>Watchman</speaker>
        <l part="I">A little dust, my lady.</l>
      </sp>
      <sp>
        <speaker>Queen</speaker>
        <l part="F">Is it ours?</l>
      </sp>
      <sp>
        <speaker>Watchman</speaker>
        <l>All dust is much alike at such a range.</l>
        <l>It may be horsemen, or it may be sheep.</l>
      </sp>
      <sp>
        <speaker>Queen</speaker>
        <l part="I">My son had forty with him.</l>
      </sp>
      <sp>
        <speaker>Watchman</speaker>
        <l part="F">These are less.</l>
      </sp>
      <sp>
        <speaker>Queen</speaker>
        <l part="I">How many?</l>
      </sp>
      <sp>
        <speaker>Watchman</speaker>
        <l part="M">Ten.</l>
      </sp>
      <sp>
        <speaker>Queen</speaker>
        <l part="F">And does the foremost ride</l>
        <l>A little to the left, as if he slept?</l>
        <l>I never could persuade him to sit straight.</l>
      </sp>
      <stage>She covers her eyes.</stage>
      <sp>
        <speaker>Watchman</speaker>
        <l part="I">He rides most vilely, madam.</l>
      </sp>
      <sp>
        <speaker>Queen</speaker>
        <l part="F">God be thanked.</l>
      </sp>
    </body>
  </text>
</TEI>
