<?xml version="1.0" encoding="utf-8"?>
<meta version="1">
  <types>
    <enumtype Type="behaviac::EBTStatus" Namespace="behaviac" IsImplemented="true" DisplayName="EBTStatus" Desc="">
      <enum NativeValue="behaviac::BT_INVALID" Value="BT_INVALID" DisplayName="BT_INVALID" Desc="" MemberValue="0" />
      <enum NativeValue="behaviac::BT_SUCCESS" Value="BT_SUCCESS" DisplayName="BT_SUCCESS" Desc="" MemberValue="1" />
      <enum NativeValue="behaviac::BT_FAILURE" Value="BT_FAILURE" DisplayName="BT_FAILURE" Desc="" MemberValue="2" />
      <enum NativeValue="behaviac::BT_RUNNING" Value="BT_RUNNING" DisplayName="BT_RUNNING" Desc="" MemberValue="3" />
    </enumtype>
  </types>
  <agents>
    <agent classfullname="behaviac::Agent" DisplayName="Agent" Desc="" IsRefType="true" IsImplemented="true" />
    <agent classfullname="Decider" base="behaviac::Agent" DisplayName="Decider" Desc="" IsRefType="true" IsImplemented="true">
      <Member Name="Health" DisplayName="Health" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Dist" DisplayName="Dist" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Threat" DisplayName="Threat" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Allies" DisplayName="Allies" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Cover" DisplayName="Cover" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Noise" DisplayName="Noise" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Danger" DisplayName="Danger" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Ammo" DisplayName="Ammo" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Potions" DisplayName="Potions" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Gold" DisplayName="Gold" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Mode" DisplayName="Mode" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Score" DisplayName="Score" Desc="" Class="Decider" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Speed" DisplayName="Speed" Desc="" Class="Decider" Type="float" TypeFullName="System.Single" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Alert" DisplayName="Alert" Desc="" Class="Decider" Type="bool" TypeFullName="System.Boolean" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Method Name="Sense" DisplayName="Sense" Desc="" Class="Decider" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
      <Method Name="Move" DisplayName="Move" Desc="" Class="Decider" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false">
        <Param Name="by" Type="int" TypeFullName="System.Int32" DisplayName="by" Desc="" />
      </Method>
      <Method Name="Act" DisplayName="Act" Desc="" Class="Decider" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false">
        <Param Name="kind" Type="int" TypeFullName="System.Int32" DisplayName="kind" Desc="" />
      </Method>
      <Method Name="Aim" DisplayName="Aim" Desc="" Class="Decider" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Range" DisplayName="Range" Desc="" Class="Decider" ReturnType="int" ReturnTypeFullName="System.Int32" Static="false" Public="true" istask="false" />
      <Method Name="Commit" DisplayName="Commit" Desc="" Class="Decider" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
    </agent>
    <agent classfullname="Villager" base="behaviac::Agent" DisplayName="Villager" Desc="" IsRefType="true" IsImplemented="true">
      <Member Name="Dice" DisplayName="Dice" Desc="" Class="Villager" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Job" DisplayName="Job" Desc="" Class="Villager" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Hunger" DisplayName="Hunger" Desc="" Class="Villager" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Energy" DisplayName="Energy" Desc="" Class="Villager" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Food" DisplayName="Food" Desc="" Class="Villager" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Coins" DisplayName="Coins" Desc="" Class="Villager" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Member Name="Goods" DisplayName="Goods" Desc="" Class="Villager" Type="int" TypeFullName="System.Int32" defaultvalue="" Static="false" Public="true" Readonly="false" />
      <Method Name="Roll" DisplayName="Roll" Desc="" Class="Villager" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
      <Method Name="Walk" DisplayName="Walk" Desc="" Class="Villager" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="ticks" Type="int" TypeFullName="System.Int32" DisplayName="ticks" Desc="" />
      </Method>
      <Method Name="Work" DisplayName="Work" Desc="" Class="Villager" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="ticks" Type="int" TypeFullName="System.Int32" DisplayName="ticks" Desc="" />
      </Method>
      <Method Name="Rest" DisplayName="Rest" Desc="" Class="Villager" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="ticks" Type="int" TypeFullName="System.Int32" DisplayName="ticks" Desc="" />
      </Method>
    </agent>
  </agents>
  <instances />
</meta>
