<?xml version="1.0" encoding="UTF-8"?>
<article xmlns="http://docbook.org/ns/docbook" version="5.0" xml:lang="en">
  <title>Bread without Bought Yeast</title>
  <section xml:id="s1">
    <title>The starter</title>
    <para>Flour and water left in a warm kitchen will begin to bubble within a week. Wild yeasts supply the gas, and bacteria the acid that gives the loaf its taste. This <emphasis>starter</emphasis> will last for years if part is thrown away and replaced every few days.</para>
  </section>
  <section xml:id="s2">
    <title>Baking</title>
    <para>The dough rises slowly, and is usually mixed the evening before. It is ready for the oven when:</para>
    <itemizedlist>
      <listitem><para>it has grown by about half;</para></listitem>
      <listitem><para>it trembles if the bowl is tapped;</para></listitem>
      <listitem><para>the dent of a finger fills only gradually.</para></listitem>
    </itemizedlist>
    <para>The baker slashes the top and bakes it under a lid, so that steam keeps the crust soft while the loaf expands. It should cool before it is cut.</para>
  </section>
</article>
