<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The miller on the ice, witness A</title></titleStmt>
      <publicationStmt><p>A test document for docsim-xml.</p></publicationStmt>
      <sourceDesc><p>Written by a language model.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <p>In the year of the long frost the river stood still from the feast of Saint Martin until Candlemas, and carts went over it as over a road. The miller of the lower town, having no water for his wheel, built a sail upon a sledge and ground his grain by the wind. His neighbours laughed at him for nine days, and on the tenth they brought him their sacks.</p>
      <p>When the thaw came he would not take down the sail, though his wife begged him and the priest warned him. So the ice went out by night, and the mill went with it, past the bridge and the salt marsh to the open sea. Sailors say that on calm mornings they find flour upon the water, and that the bread made from it is somewhat salt.</p>
    </body>
  </text>
</TEI>
