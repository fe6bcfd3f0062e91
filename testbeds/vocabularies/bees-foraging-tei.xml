<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>From Flower to Honey (TEI)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>From Flower to Honey</head>
      <div n="1">
        <head>In the field</head>
        <p>Only the oldest workers leave the hive to forage. A bee keeps to one kind of flower on each flight, sucking nectar into her crop and packing pollen on her hind legs. If the source is rich she dances on the comb, and other bees learn its direction and distance.</p>
      </div>
      <div n="2">
        <head>Indoors</head>
        <p>Nectar is mostly water, and would soon ferment. Younger workers turn it into <term>honey</term> in three steps:</p>
        <list rend="bulleted">
          <item>they pass it from mouth to mouth;</item>
          <item>they spread it in open cells and fan it;</item>
          <item>they seal it under wax.</item>
        </list>
        <p>Pollen is stored close to where the queen lays, as food for the brood. Whatever the colony does not need, the keeper may take in August.</p>
      </div>
    </body>
  </text>
</TEI>
