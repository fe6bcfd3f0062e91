<?xml version="1.0" encoding="UTF-8"?>
<article xmlns="http://docbook.org/ns/docbook" version="5.0" xml:lang="en">
  <title>From Flower to Honey</title>
  <section xml:id="s1">
    <title>In the field</title>
    <para>Only the oldest workers leave the hive to forage. A bee keeps to one kind of flower on each flight, sucking nectar into her crop and packing pollen on her hind legs. If the source is rich she dances on the comb, and other bees learn its direction and distance.</para>
  </section>
  <section xml:id="s2">
    <title>Indoors</title>
    <para>Nectar is mostly water, and would soon ferment. Younger workers turn it into <emphasis>honey</emphasis> in three steps:</para>
    <itemizedlist>
      <listitem><para>they pass it from mouth to mouth;</para></listitem>
      <listitem><para>they spread it in open cells and fan it;</para></listitem>
      <listitem><para>they seal it under wax.</para></listitem>
    </itemizedlist>
    <para>Pollen is stored close to where the queen lays, as food for the brood. Whatever the colony does not need, the keeper may take in August.</para>
  </section>
</article>
