<?xml version="1.0" encoding="UTF-8"?>
<article article-type="other" dtd-version="1.3" xml:lang="en">
  <front>
    <article-meta>
      <title-group><article-title>Bread without Bought Yeast</article-title></title-group>
    </article-meta>
  </front>
  <body>
    <sec id="s1">
      <title>The starter</title>
      <p>Flour and water left in a warm kitchen will begin to bubble within a week. Wild yeasts supply the gas, and bacteria the acid that gives the loaf its taste. This <italic>starter</italic> will last for years if part is thrown away and replaced every few days.</p>
    </sec>
    <sec id="s2">
      <title>Baking</title>
      <p>The dough rises slowly, and is usually mixed the evening before. It is ready for the oven when:</p>
      <list list-type="bullet">
        <list-item><p>it has grown by about half;</p></list-item>
        <list-item><p>it trembles if the bowl is tapped;</p></list-item>
        <list-item><p>the dent of a finger fills only gradually.</p></list-item>
      </list>
      <p>The baker slashes the top and bakes it under a lid, so that steam keeps the crust soft while the loaf expands. It should cool before it is cut.</p>
    </sec>
  </body>
</article>
