<?xml version="1.0" encoding="UTF-8"?>
<article article-type="other" dtd-version="1.3" xml:lang="en">
  <front>
    <article-meta>
      <title-group><article-title>How Glaciers Shape Valleys</article-title></title-group>
    </article-meta>
  </front>
  <body>
    <sec id="s1">
      <title>Moving ice</title>
      <p>Where more snow falls than melts, the lower layers are pressed into ice, and the mass begins to creep downhill. It seldom travels more than a metre in a day, but stones frozen into its base scrape the rock like a file.</p>
    </sec>
    <sec id="s2">
      <title>What is left behind</title>
      <p>A river cuts a narrow notch, whereas a glacier leaves a broad trough with steep sides. Long after the climate has warmed, a walker can recognise its work by:</p>
      <list list-type="bullet">
        <list-item><p>parallel scratches on bare slabs;</p></list-item>
        <list-item><p>boulders far from their parent cliff;</p></list-item>
        <list-item><p>side streams that end in waterfalls.</p></list-item>
      </list>
      <p>The rubble dropped at the snout forms a ridge, or <italic>moraine</italic>, which often dams a lake.</p>
    </sec>
  </body>
</article>
