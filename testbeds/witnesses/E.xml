<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The miller on the ice, witness E</title></titleStmt>
      <publicationStmt><p>A test document for docsim-xml.</p></publicationStmt>
      <sourceDesc><p>Written by a language model.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <p><gap reason="lost"/> The miller of the lower street, having no water for his wheel, built a sail upon a barge and ground his corn by the wind. His neighbours laughed at him for seven days, and on the eighth they brought him their sacks.</p>
      <p>When the thaw came he would not pull down the sail, though his wife besought him and the reeve warned him. So the ice went out by night, and the mill went with it, still turning, past the salt marsh and the bridge to the grey sea. Fishermen say that on calm evenings they find flour upon the water, and that the bread made from it is very salt.</p>
    </body>
  </text>
</TEI>
