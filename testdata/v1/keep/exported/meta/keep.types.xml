<?xml version="1.0" encoding="utf-8"?>
<!--Exported by Espalier. Do not edit.-->
<meta version="1">
  <types>
    <enumtype Type="Post" Namespace="" DisplayName="" Desc="">
      <enum NativeValue="Gate" Value="Gate" DisplayName="" Desc="" MemberValue="0" />
      <enum NativeValue="Tower" Value="Tower" DisplayName="" Desc="" MemberValue="1" />
    </enumtype>
    <struct Type="Torch" Namespace="" Base="" DisplayName="" Desc="">
      <Member Name="fuel" DisplayName="" Desc="" Class="Torch" Type="float" TypeFullName="System.Single" Public="false" />
    </struct>
  </types>
  <agents>
    <agent classfullname="behaviac::Agent" DisplayName="behaviac::Agent" Desc="" IsRefType="true" IsImplemented="true" />
    <agent classfullname="Sentry" base="behaviac::Agent" DisplayName="" Desc="哨兵" IsRefType="true">
      <Member Name="rounds" DisplayName="" Desc="" Class="Sentry" Type="int" TypeFullName="System.Int32" defaultvalue="0" Static="false" Public="true" Readonly="false" RangeMin="0" RangeMax="99" />
      <Member Name="torch" DisplayName="" Desc="" Class="Sentry" Type="Torch" TypeFullName="XMLPluginBehaviac.Torch" IsCustomized="true" defaultvalue="{fuel=1.5;}" Static="false" Public="true" Readonly="false" />
      <Method Name="Walk" DisplayName="" Desc="" Class="Sentry" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="to" Type="Post" TypeFullName="XMLPluginBehaviac.Post" DisplayName="" Desc="" />
      </Method>
      <Method Name="Say" DisplayName="" Desc="" Class="Sentry" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false">
        <Param Name="words" Type="string" TypeFullName="System.String" DisplayName="" Desc="" />
      </Method>
      <Method Name="Whistle" DisplayName="" Desc="" Class="Sentry" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" IsPlaceholder="true" />
      <Method Name="Visit" DisplayName="" Desc="" Class="Sentry" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="true">
        <Param Name="post" Type="Post" TypeFullName="XMLPluginBehaviac.Post" DisplayName="" Desc="" />
      </Method>
    </agent>
  </agents>
  <instances />
  <nodes>
    <node Name="Volley" Kind="Action" Agent="Sentry" DisplayName="" Desc="">
      <Param Name="shots" Type="int" DisplayName="" Desc="" Default="3" RangeMin="1" RangeMax="6" />
    </node>
  </nodes>
  <blackboards>
    <blackboard Name="Combat" DisplayName="" Desc="">
      <key Name="foe" Type="espalier::Object" DisplayName="" Desc="" />
    </blackboard>
    <blackboard Name="Watch" Parent="Combat" DisplayName="" Desc="">
      <key Name="alarm" Type="bool" DisplayName="" Desc="" Category="Alarm" Synced="true" />
      <key Name="beats" Type="int" DisplayName="" Desc="" />
      <key Name="gate" Type="espalier::Vector" Default="{x=4;y=0;z=0;}" DisplayName="" Desc="" />
    </blackboard>
  </blackboards>
</meta>