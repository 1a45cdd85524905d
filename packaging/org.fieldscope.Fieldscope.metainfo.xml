<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fieldscope.Fieldscope</id>
  <name>Fieldscope</name>
  <summary>Run GPU solvers and watch the answer form</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <developer id="org.fieldscope">
    <name>The Fieldscope developers</name>
  </developer>
  <description>
    <p>
      Fieldscope is a workbench in which a case is set up, run and explored in one window. It computes on an NVIDIA
      GPU or on the CPU, and has five solvers:
    </p>
    <ul>
      <li>Floods, tsunamis, tides and estuaries, in two and three dimensions</li>
      <li>Phase unwrapping of radar interferograms</li>
      <li>Tomographic particle image velocimetry</li>
      <li>Particle-in-cell simulation of discharges</li>
      <li>Peridynamic fracture</li>
    </ul>
  </description>
  <launchable type="desktop-id">fieldscope.desktop</launchable>
  <provides>
    <binary>fieldscope</binary>
    <binary>fieldscope-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
