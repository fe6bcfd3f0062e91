<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Watchtower (milestones)</title></titleStmt>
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
        <l sID="l1"/>Look east again, and tell me what you see.<l eID="l1"/>
      </sp>
      <sp>
        <speaker>Watchman</speaker>
        <l sID="l2"/>A little dust, my lady.
      </sp>
      <sp>
        <speaker>Queen</speaker>
        Is it ours?<l eID="l2"/>
      </sp>
      <sp>
        <speaker>Watchman</speaker>
        <l sID="l3"/>All dust is much alike at such a range.<l eID="l3"/>
        <l sID="l4"/>It may be horsemen, or it may be sheep.<l eID="l4"/>
      </sp>
      <sp>
        <speaker>Queen</speaker>
        <l sID="l5"/>My son had forty with him.
      </sp>
      <sp>
        <speaker>Watchman</speaker>
        These are less.<l eID="l5"/>
      </sp>
      <sp>
        <speaker>Queen</speaker>
        <l sID="l6"/>How many?
      </sp>
      <sp>
        <speaker>Watchman</speaker>
        Ten.
      </sp>
      <sp>
        <speaker>Queen</speaker>
        And does the foremost ride<l eID="l6"/>
        <l sID="l7"/>A little to the left, as if he slept?<l eID="l7"/>
        <l sID="l8"/>I never could persuade him to sit straight.<l eID="l8"/>
      </sp>
      <stage>She covers her eyes.</stage>
      <sp>
        <speaker>Watchman</speaker>
        <l sID="l9"/>He rides most vilely, madam.
      </sp>
      <sp>
        <speaker>Queen</speaker>
        God be thanked.<l eID="l9"/>
      </sp>
    </body>
  </text>
</TEI>
