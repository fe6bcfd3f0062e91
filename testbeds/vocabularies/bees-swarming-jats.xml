<?xml version="1.0" encoding="UTF-8"?>
<article article-type="other" dtd-version="1.3" xml:lang="en">
  <front>
    <article-meta>
      <title-group><article-title>Why Swarms Leave Home</article-title></title-group>
    </article-meta>
  </front>
  <body>
    <sec id="s1">
      <title>Preparations</title>
      <p>In late spring a strong colony outgrows its hive. The workers build long cells at the edge of the comb and rear new queens in them. Shortly before these hatch, the old queen flies off with half of the bees, each carrying a load of honey.</p>
    </sec>
    <sec id="s2">
      <title>Choosing a site</title>
      <p>The <italic>swarm</italic> hangs from a branch while scouts inspect the neighbourhood. They prefer a hollow that has:</p>
      <list list-type="bullet">
        <list-item><p>room for a year of comb;</p></list-item>
        <list-item><p>a small entrance well above the ground;</p></list-item>
        <list-item><p>dry walls.</p></list-item>
      </list>
      <p>Each scout dances for the place she has found, and longer for a better one, until nearly all agree. A keeper who arrives in time can shake the bees into a box and give them an empty hive.</p>
    </sec>
  </body>
</article>
