<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>At the Gate (part)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>At the Gate</head>
      <stage>A town gate, before dawn.</stage>
      <sp>
        <speaker>Porter</speaker>
        <l>Who knocks so late, or else so very soon?</l>
        <l part="I">The gate is shut till sunrise.</l>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l part="F">Then I'll wait.</l>
        <l>I've waited twenty years to see this wall,</l>
        <l part="I">And I can spare an hour.</l>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l part="F">You know the town?</l>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l>I knew a house that stood behind the well,</l>
        <l part="I">With one green shutter.</l>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l part="F">It is painted red.</l>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l part="I">And she who lived there?</l>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l part="M">Married.</l>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l part="F">Is she well?</l>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l>She's well enough. She brings my breakfast down</l>
        <l>At six o'clock, and scolds me for the cold.</l>
      </sp>
      <stage>A bell strikes six.</stage>
      <sp>
        <speaker>Traveller</speaker>
        <l>Then keep it shut. I have mistook the road.</l>
      </sp>
    </body>
  </text>
</TEI>
