<?xml version="1.0" encoding="UTF-8"?>
<article article-type="other" dtd-version="1.3" xml:lang="en">
  <front>
    <article-meta>
      <title-group><article-title>From Flower to Honey</article-title></title-group>
    </article-meta>
  </front>
  <body>
    <sec id="s1">
      <title>In the field</title>
      <p>Only the oldest workers leave the hive to forage. A bee keeps to one kind of flower on each flight, sucking nectar into her crop and packing pollen on her hind legs. If the source is rich she dances on the comb, and other bees learn its direction and distance.</p>
    </sec>
    <sec id="s2">
      <title>Indoors</title>
      <p>Nectar is mostly water, and would soon ferment. Younger workers turn it into <italic>honey</italic> in three steps:</p>
      <list list-type="bullet">
        <list-item><p>they pass it from mouth to mouth;</p></list-item>
        <list-item><p>they spread it in open cells and fan it;</p></list-item>
        <list-item><p>they seal it under wax.</p></list-item>
      </list>
      <p>Pollen is stored close to where the queen lays, as food for the brood. Whatever the colony does not need, the keeper may take in August.</p>
    </sec>
  </body>
</article>
