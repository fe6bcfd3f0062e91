<?xml version="1.0" encoding="UTF-8"?>
<article xmlns="http://docbook.org/ns/docbook" version="5.0" xml:lang="en">
  <title>How Glaciers Shape Valleys</title>
  <section xml:id="s1">
    <title>Moving ice</title>
    <para>Where more snow falls than melts, the lower layers are pressed into ice, and the mass begins to creep downhill. It seldom travels more than a metre in a day, but stones frozen into its base scrape the rock like a file.</para>
  </section>
  <section xml:id="s2">
    <title>What is left behind</title>
    <para>A river cuts a narrow notch, whereas a glacier leaves a broad trough with steep sides. Long after the climate has warmed, a walker can recognise its work by:</para>
    <itemizedlist>
      <listitem><para>parallel scratches on bare slabs;</para></listitem>
      <listitem><para>boulders far from their parent cliff;</para></listitem>
      <listitem><para>side streams that end in waterfalls.</para></listitem>
    </itemizedlist>
    <para>The rubble dropped at the snout forms a ridge, or <emphasis>moraine</emphasis>, which often dams a lake.</para>
  </section>
</article>
