<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>How Glaciers Shape Valleys (TEI)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>How Glaciers Shape Valleys</head>
      <div n="1">
        <head>Moving ice</head>
        <p>Where more snow falls than melts, the lower layers are pressed into ice, and the mass begins to creep downhill. It seldom travels more than a metre in a day, but stones frozen into its base scrape the rock like a file.</p>
      </div>
      <div n="2">
        <head>What is left behind</head>
        <p>A river cuts a narrow notch, whereas a glacier leaves a broad trough with steep sides. Long after the climate has warmed, a walker can recognise its work by:</p>
        <list rend="bulleted">
          <item>parallel scratches on bare slabs;</item>
          <item>boulders far from their parent cliff;</item>
          <item>side streams that end in waterfalls.</item>
        </list>
        <p>The rubble dropped at the snout forms a ridge, or <term>moraine</term>, which often dams a lake.</p>
      </div>
    </body>
  </text>
</TEI>
