<?xml version="1.0" encoding="utf-8"?>
<meta>
  <types>
    <enumtype Type="Mood">
      <enum Value="Calm" />
      <enum Value="Cross" />
    </enumtype>
    <struct Type="Spot">
      <Member Name="x" Type="float" />
      <Member Name="y" Type="float" />
    </struct>
  </types>
  <agents>
    <agent classfullname="behaviac::Agent" IsRefType="true" />
    <agent classfullname="Cat" base="behaviac::Agent" IsRefType="true">
      <Member Name="lives" Type="int" defaultvalue="9" RangeMin="0" RangeMax="9" />
      <Member Name="legs" Type="int" defaultvalue="4" Readonly="true" />
      <Member Name="pace" Type="float" />
      <Member Name="mood" Type="Mood" />
      <Member Name="naps" Type="vector&lt;int&gt;" />
      <Method Name="Walk" ReturnType="void">
        <Param Name="to" Type="Spot" />
        <Param Name="speed" Type="float" RangeMin="0" RangeMax="10" />
      </Method>
      <Method Name="Say" ReturnType="void">
        <Param Name="words" Type="string" />
        <Param Name="loudly" Type="bool" />
      </Method>
      <Method Name="CountMice" ReturnType="int" />
      <Method Name="Purr" ReturnType="void" IsPlaceholder="true" />
    </agent>
  </agents>
  <instances />
  <nodes>
    <node Name="Pounce" Kind="Action" Agent="Cat" IsPlaceholder="true">
      <Param Name="height" DisplayName="Height" Type="float" RangeMin="0.5" />
      <Param Name="caught" Type="int" IsOut="true" />
    </node>
  </nodes>
</meta>
