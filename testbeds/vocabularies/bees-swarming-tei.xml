<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Why Swarms Leave Home (TEI)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Why Swarms Leave Home</head>
      <div n="1">
        <head>Preparations</head>
        <p>In late spring a strong colony outgrows its hive. The workers build long cells at the edge of the comb and rear new queens in them. Shortly before these hatch, the old queen flies off with half of the bees, each carrying a load of honey.</p>
      </div>
      <div n="2">
        <head>Choosing a site</head>
        <p>The <term>swarm</term> hangs from a branch while scouts inspect the neighbourhood. They prefer a hollow that has:</p>
        <list rend="bulleted">
          <item>room for a year of comb;</item>
          <item>a small entrance well above the ground;</item>
          <item>dry walls.</item>
        </list>
        <p>Each scout dances for the place she has found, and longer for a better one, until nearly all agree. A keeper who arrives in time can shake the bees into a box and give them an empty hive.</p>
      </div>
    </body>
  </text>
</TEI>
