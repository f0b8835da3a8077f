<?xml version="1.0" encoding="utf-8"?>
<meta>
  <agents>
    <agent classfullname="behaviac::Agent" IsRefType="true" IsImplemented="true" />
    <agent classfullname="Npc" base="behaviac::Agent" IsRefType="true">
      <Member Name="health" Class="Npc" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="0" Public="true" />
      <Member Name="hunger" Class="Npc" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="0" Public="true" />
      <Member Name="mood" Class="Npc" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="0" Public="true" />
      <Member Name="wealth" Class="Npc" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="0" Public="true" />
      <Method Name="Wave" Class="Npc" ReturnType="void" ReturnTypeFullName="System.Void" Public="true" IsPlaceholder="true" />
    </agent>
  </agents>
</meta>
