<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>How a Colony Survives the Winter (TEI)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>How a Colony Survives the Winter</head>
      <div n="1">
        <head>The cluster</head>
        <p>Honey bees do not sleep through the cold. When frost comes, the workers gather round the queen in a tight ball, the <term>cluster</term>, and warm it by shivering their flight muscles. Those on the outside slowly change places with those within.</p>
        <p>The fuel is honey. The colony eats its way upward through the comb, and may starve a few inches from full cells if the weather is too hard for it to move.</p>
      </div>
      <div n="2">
        <head>What the keeper can do</head>
        <p>A hive should not be opened before spring. Three things may be done from outside:</p>
        <list rend="bulleted">
          <item>lift one side to judge the weight of the stores;</item>
          <item>clear dead bees from the entrance;</item>
          <item>fit a guard against mice.</item>
        </list>
        <p>On the first mild day, workers coming home with pollen are a sign that the queen is laying again.</p>
      </div>
    </body>
  </text>
</TEI>
