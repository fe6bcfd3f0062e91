<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>At the Gate (milestones)</title></titleStmt>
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
        <l sID="l1"/>Who knocks so late, or else so very soon?<l eID="l1"/>
        <l sID="l2"/>The gate is shut till sunrise.
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        Then I'll wait.<l eID="l2"/>
        <l sID="l3"/>I've waited twenty years to see this wall,<l eID="l3"/>
        <l sID="l4"/>And I can spare an hour.
      </sp>
      <sp>
        <speaker>Porter</speaker>
        You know the town?<l eID="l4"/>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l sID="l5"/>I knew a house that stood behind the well,<l eID="l5"/>
        <l sID="l6"/>With one green shutter.
      </sp>
      <sp>
        <speaker>Porter</speaker>
        It is painted red.<l eID="l6"/>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l sID="l7"/>And she who lived there?
      </sp>
      <sp>
        <speaker>Porter</speaker>
        Married.
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        Is she well?<l eID="l7"/>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l sID="l8"/>She's well enough. She brings my breakfast down<l eID="l8"/>
        <l sID="l9"/>At six o'clock, and scolds me for the cold.<l eID="l9"/>
      </sp>
      <stage>A bell strikes six.</stage>
      <sp>
        <speaker>Traveller</speaker>
        <l sID="l10"/>Then keep it shut. I have mistook the road.<l eID="l10"/>
      </sp>
    </body>
  </text>
</TEI>
