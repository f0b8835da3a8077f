<?xml version="1.0" encoding="utf-8"?>
<!--Exported by Espalier. Do not edit.-->
<meta version="1">
  <types />
  <agents>
    <agent classfullname="behaviac::Agent" DisplayName="behaviac::Agent" Desc="" IsRefType="true" IsImplemented="true" />
    <agent classfullname="Sentry" base="behaviac::Agent" DisplayName="Sentry" Desc="" IsRefType="true" IsImplemented="true" GoPackage="github.com/espalier-bt/espalier/runtime_test" GoName="Sentry">
      <Member Name="Health" DisplayName="Hit points" Desc="" Class="Sentry" Type="int" TypeFullName="System.Int32" defaultvalue="100" Static="false" Public="true" Readonly="false" RangeMin="0" RangeMax="100" GoField="Health" GoType="int" />
      <Method Name="Shout" DisplayName="Shout" Desc="" Class="Sentry" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" GoMethod="Shout">
        <Param Name="words" Type="string" TypeFullName="System.String" DisplayName="words" Desc="" GoType="string" />
      </Method>
      <Method Name="March" DisplayName="March" Desc="" Class="Sentry" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" GoPackage="github.com/espalier-bt/espalier/runtime_test" GoName="march">
        <Param Name="Steps" Type="int" TypeFullName="System.Int32" DisplayName="Steps" Desc="" GoField="Steps" GoType="int" />
      </Method>
    </agent>
  </agents>
  <instances />
  <nodes>
    <node Name="FightOrFlee" Kind="Selector" Agent="Sentry" DisplayName="FightOrFlee" Desc="" GoPackage="github.com/espalier-bt/espalier/runtime_test" GoName="fightOrFlee" />
    <node Name="Twice" Kind="Decorator" DisplayName="Twice" Desc="" GoPackage="github.com/espalier-bt/espalier/runtime_test" GoName="twice" />
  </nodes>
</meta>